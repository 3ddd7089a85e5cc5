// SPDX-License-Identifier: GPL-2.0
/*
 * Makes system calls while the kernel fails some of its allocations. It is static
 * and runs from tmpfs, since the guest's 9p root does not recover from such failures.
 *
 *	failing load NTH MODULE PARAMETERS	that allocation fails; with 0, some do.
 *						Prints how many more it would have taken.
 *	failing read FILE			a few bytes at a time, until it is killed
 *	failing files DIR SECONDS		creates, writes, renames and removes
 */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static void tell_kernel(const char *path, const char *value)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || write(fd, value, strlen(value)) < 0) {
		perror(path);
		exit(2);
	}
	close(fd);
}

static void start_failing(void)
{
	tell_kernel("/proc/self/make-it-fail", "1");
}

static int load(const char *nth, const char *path, const char *parameters)
{
	int fd = open(path, O_RDONLY), countdown = open("/proc/self/fail-nth", O_RDONLY);
	char left[16] = "";

	if (strcmp(nth, "0") != 0)
		tell_kernel("/proc/self/fail-nth", nth);
	else
		start_failing();
	if (syscall(SYS_finit_module, fd, parameters, 0)) {
		perror(path);
		return 1;
	}
	if (read(countdown, left, sizeof(left) - 1) > 0)
		fputs(left, stdout);
	return 0;
}

static void read_for_ever(const char *path)
{
	start_failing();
	for (;;) {
		int fd = open(path, O_RDONLY);
		char bytes[7];

		while (read(fd, bytes, sizeof(bytes)) > 0)
			usleep(1000);
		close(fd);
	}
}

static int use_files(const char *directory, time_t seconds)
{
	static const char block[3000];
	const time_t end = time(NULL) + seconds;
	unsigned long done = 0, failed = 0;

	if (chdir(directory))
		return 2;
	start_failing();
	while (time(NULL) < end) {
		int fd = open("new", O_WRONLY | O_CREAT | O_APPEND, 0600);

		if (write(fd, block, sizeof(block)) < 0 || rename("new", "old") || unlink("old"))
			failed++;
		else
			done++;
		close(fd);
	}
	printf("%lu rounds, and %lu that failed\n", done, failed);
	return !done;
}

int main(int argc, char **argv)
{
	if (argc == 5 && !strcmp(argv[1], "load"))
		return load(argv[2], argv[3], argv[4]);
	if (argc == 4 && !strcmp(argv[1], "files"))
		return use_files(argv[2], strtol(argv[3], NULL, 10));
	if (argc == 3 && !strcmp(argv[1], "read"))
		read_for_ever(argv[2]);
	return 2;
}
