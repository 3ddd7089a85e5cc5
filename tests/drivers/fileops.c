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
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "workers.h"

#define FILES		16
#define BLOCK_BYTES	4096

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

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: fileops DIRECTORY rounds|seconds COUNT");
	require(!chdir(argv[1]), "enter", argv[1]);
	run_workers(argv[2], argv[3], one_round, "file operations");
	return 0;
}
