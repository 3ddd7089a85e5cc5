// SPDX-License-Identifier: GPL-2.0
/*
 * A new task for each small job, as a simple server has it: the task appends a
 * line to a log, checks its length, and exits.
 *
 *	shorttasks DIRECTORY rounds|seconds COUNT
 */

#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "workers.h"

#define LINE_BYTES	256
#define LINES		64

struct job {
	char name[32];
	long line;
	int done;
};

static void *do_job(void *data)
{
	static const char line[LINE_BYTES];
	struct job *job = data;
	int fd = open(job->name, O_CREAT | O_WRONLY | (job->line ? O_APPEND : O_TRUNC), 0644);
	struct statfs space;
	struct stat status;

	require(fd >= 0, "open", job->name);
	require(!fstatfs(fd, &space) && space.f_bfree, "statfs", job->name);
	require(write(fd, line, sizeof(line)) == sizeof(line), "write", job->name);
	require(!fstat(fd, &status) && status.st_size == (job->line + 1) * LINE_BYTES, "stat",
		job->name);
	job->done = !close(fd);
	return NULL;
}

static void one_round(int worker, long round)
{
	struct job job = { .line = round % LINES };
	pthread_t task;

	snprintf(job.name, sizeof(job.name), "log-%d", worker);
	require(!pthread_create(&task, NULL, do_job, &job) && !pthread_join(task, NULL) && job.done,
		"run a task for", job.name);
}

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: shorttasks DIRECTORY rounds|seconds COUNT");
	require(!chdir(argv[1]), "enter", argv[1]);
	run_workers(argv[2], argv[3], one_round, "short tasks");
	return 0;
}
