// SPDX-License-Identifier: GPL-2.0

#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "workers.h"

static long round_limit, second_limit;
static double start;

struct worker {
	pthread_t thread;
	void (*one_round)(int worker, long round);
	int number;
	long rounds;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void require(int condition, const char *what, const char *name)
{
	if (!condition)
		err(1, "%s %s", what, name);
}

static void *work(void *data)
{
	struct worker *worker = data;

	while (round_limit ? worker->rounds < round_limit : now() - start < (double)second_limit)
		worker->one_round(worker->number, worker->rounds++);
	return NULL;
}

void run_workers(const char *limit, const char *count, void (*one_round)(int worker, long round),
		 const char *what)
{
	struct worker workers[WORKERS];
	long rounds = 0;

	if (!strcmp(limit, "rounds"))
		round_limit = strtol(count, NULL, 10);
	if (!strcmp(limit, "seconds"))
		second_limit = strtol(count, NULL, 10);
	if (round_limit <= 0 && second_limit <= 0)
		errx(2, "%s %s: give \"rounds\" or \"seconds\", and a count", limit, count);

	start = now();
	for (int i = 0; i < WORKERS; i++) {
		workers[i] = (struct worker) { .one_round = one_round, .number = i };
		require(!pthread_create(&workers[i].thread, NULL, work, &workers[i]), "start",
			"a thread");
	}
	for (int i = 0; i < WORKERS; i++) {
		pthread_join(workers[i].thread, NULL);
		if (workers[i].rounds < LEAST_ROUNDS)
			errx(1, "thread %d made only %ld rounds", i, workers[i].rounds);
		rounds += workers[i].rounds;
	}
	printf("%ld rounds of %s in %.3f s\n", rounds, what, now() - start);
}
