// SPDX-License-Identifier: GPL-2.0
/*
 * Ordinary file operations on files that two threads share: one changes them while
 * the other looks. Prints how many rounds each made.
 *
 *	sharedops DIRECTORY SECONDS
 */

#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

#define BLOCK_BYTES 4096

static time_t deadline;
static int fd;

static void require(int condition, const char *what)
{
	if (!condition)
		err(1, "%s", what);
}

static void change(long round)
{
	static const char block[BLOCK_BYTES];

	require(pwrite(fd, block, sizeof(block), round % 4 * BLOCK_BYTES) == sizeof(block), "write");
	if (round % 4 == 3)
		require(!ftruncate(fd, 0), "truncate");
	require(!fchmod(fd, round % 2 ? 0644 : 0600), "chmod");
	require(!link("file", "link") && !unlink("link"), "link");
}

static void look(void)
{
	char block[BLOCK_BYTES];
	struct statfs space;
	struct stat status;

	require(!fstat(fd, &status) && !stat(".", &status), "stat");
	require(pread(fd, block, sizeof(block), 0) >= 0, "read");
	require(!fstatfs(fd, &space), "statfs");
}

static void *keep_looking(void *rounds)
{
	for (; time(NULL) < deadline; ++*(long *)rounds)
		look();
	return NULL;
}

int main(int argc, char **argv)
{
	long changes = 0, looks = 0;
	pthread_t looker;

	if (argc != 3)
		errx(2, "usage: sharedops DIRECTORY SECONDS");
	require(!chdir(argv[1]), argv[1]);
	fd = open("file", O_CREAT | O_RDWR, 0644);
	require(fd >= 0, "create");

	deadline = time(NULL) + strtol(argv[2], NULL, 10);
	require(!pthread_create(&looker, NULL, keep_looking, &looks), "start a thread");
	while (time(NULL) < deadline)
		change(changes++);
	pthread_join(looker, NULL);

	if (!changes || !looks)
		errx(1, "a thread made no round");
	printf("%ld rounds of changes and %ld of looks\n", changes, looks);
	return 0;
}
