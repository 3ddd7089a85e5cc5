// SPDX-License-Identifier: GPL-2.0
/*
 * Takes hardware breakpoints on every CPU, as perf would, and runs a command while
 * it holds them. Then checks that each counts exactly the writes that it should.
 *
 *	breakpoints COUNT COMMAND...
 */

#define _GNU_SOURCE
#include <err.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_BREAKPOINTS	4
#define MAX_CPUS	8
#define WRITES		1000

static long watched[MAX_BREAKPOINTS];

static int take(int number, int cpu)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_BREAKPOINT,
		.size = sizeof(attr),
		.bp_type = HW_BREAKPOINT_W,
		.bp_addr = (unsigned long)&watched[number],
		.bp_len = sizeof(watched[number]),
		.exclude_kernel = 1,
		.pinned = 1,
	};
	int fd = (int)syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);

	if (fd < 0)
		err(3, "breakpoint %d on CPU %d", number, cpu);
	return fd;
}

static void check(int number, int cpu, int fd)
{
	long before, after;
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	if (sched_setaffinity(0, sizeof(cpus), &cpus) || read(fd, &before, sizeof(before)) < 0)
		err(1, "CPU %d", cpu);
	for (int i = 0; i < WRITES; i++)
		__atomic_store_n(&watched[number], i, __ATOMIC_RELAXED);
	if (read(fd, &after, sizeof(after)) < 0 || after - before != WRITES)
		errx(1, "breakpoint %d on CPU %d counted %ld", number, cpu, after - before);
}

int main(int argc, char **argv)
{
	int count = argc > 2 ? (int)strtol(argv[1], NULL, 10) : 0, status;
	int cpus = (int)sysconf(_SC_NPROCESSORS_ONLN);
	int fds[MAX_BREAKPOINTS][MAX_CPUS];
	pid_t child;

	if (count < 1 || count > MAX_BREAKPOINTS || cpus > MAX_CPUS)
		errx(2, "usage: breakpoints 1..4 COMMAND...");

	for (int i = 0; i < count * cpus; i++)
		fds[i / cpus][i % cpus] = take(i / cpus, i % cpus);

	child = fork();
	if (!child) {
		execvp(argv[2], argv + 2);
		err(1, "%s", argv[2]);
	}
	do {
		for (int i = 0; i < count * cpus; i++)
			check(i / cpus, i % cpus, fds[i / cpus][i % cpus]);
		usleep(200000);
	} while (!waitpid(child, &status, WNOHANG));
	return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
