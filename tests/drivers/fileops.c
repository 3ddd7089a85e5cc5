// SPDX-License-Identifier: GPL-2.0
/*
 * Ordinary file operations from four threads, each on files of its own, with
 * every result checked. Prints how many rounds it made and how long they took.
 *
 *	fileops DIRECTORY rounds COUNT
 *	fileops DIRECTORY seconds COUNT
 */

#define _GNU_SOURCE
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

#define THREADS		4
#define FILES		16
#define BLOCK_BYTES	4096

static long round_limit, second_limit;
static double start;

struct worker {
	pthread_t thread;
	int number;
	long rounds;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void require(int condition, const char *what, const char *name)
{
	if (!condition)
		err(1, "%s %s", what, name);
}

static void write_and_read(const char *name, long round)
{
	char block[BLOCK_BYTES], back[BLOCK_BYTES];
	long blocks = 1 + round % 4;
	int fd = open(name, O_CREAT | O_TRUNC | O_RDWR, 0644);
	struct stat status;

	require(fd >= 0, "create", name);
	memset(block, (int)(round & 0xff), sizeof(block));
	for (long i = 0; i < blocks; i++)
		require(write(fd, block, sizeof(block)) == sizeof(block), "write", name);
	require(pread(fd, back, sizeof(back), 0) == sizeof(back) &&
		!memcmp(block, back, sizeof(back)), "read back", name);
	require(!fstat(fd, &status) && status.st_size == blocks * BLOCK_BYTES, "stat", name);
	if (round % 8 == 3)
		require(!ftruncate(fd, 100), "truncate", name);
	if (round % 64 == 5)
		require(!fsync(fd), "sync", name);
	require(!close(fd), "close", name);
}

static void list(void)
{
	DIR *directory = opendir(".");
	int entries = 0;

	require(directory != NULL, "open", ".");
	while (readdir(directory))
		entries++;
	require(entries > 2 && !closedir(directory), "list", ".");
}

static void one_round(int number, long round)
{
	char name[64], kept[64];
	struct statfs space;

	snprintf(name, sizeof(name), "new-%d", number);
	snprintf(kept, sizeof(kept), "file-%d-%ld", number, round % FILES);

	write_and_read(name, round);
	require(!statfs(".", &space) && space.f_bfree, "statfs", ".");
	if (round >= FILES)
		require(!unlink(kept), "unlink", kept);
	require(!rename(name, kept), "rename", name);
	if (round % 16 == 7)
		list();
	if (round % 16 == 11)
		require(!mkdir(name, 0755) && !rmdir(name), "make and remove", name);
}

static void *work(void *data)
{
	struct worker *worker = data;

	while (round_limit ? worker->rounds < round_limit : now() - start < (double)second_limit)
		one_round(worker->number, worker->rounds++);
	return NULL;
}

int main(int argc, char **argv)
{
	struct worker workers[THREADS] = {};
	long rounds = 0;

	if (argc == 4 && !strcmp(argv[2], "rounds"))
		round_limit = strtol(argv[3], NULL, 10);
	if (argc == 4 && !strcmp(argv[2], "seconds"))
		second_limit = strtol(argv[3], NULL, 10);
	if (round_limit <= 0 && second_limit <= 0)
		errx(2, "usage: fileops DIRECTORY rounds|seconds COUNT");
	require(!chdir(argv[1]), "enter", argv[1]);

	start = now();
	for (int i = 0; i < THREADS; i++) {
		workers[i].number = i;
		require(!pthread_create(&workers[i].thread, NULL, work, &workers[i]), "start",
			"a thread");
	}
	for (int i = 0; i < THREADS; i++) {
		pthread_join(workers[i].thread, NULL);
		if (workers[i].rounds < FILES)
			errx(1, "thread %d made only %ld rounds", i, workers[i].rounds);
		rounds += workers[i].rounds;
	}
	printf("%ld rounds of file operations in %.3f s\n", rounds, now() - start);
	return 0;
}
