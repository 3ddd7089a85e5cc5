/* SPDX-License-Identifier: GPL-2.0 */
/* Runs a workload's rounds on several threads, and prints how many were made in what time. */
#ifndef WORKERS_H
#define WORKERS_H

#define WORKERS 4

/* With fewer, a worker has not shown that it does its work. */
#define LEAST_ROUNDS 16

/* Ends the program, with errno's text, unless @condition holds. */
void require(int condition, const char *what, const char *name);

/* @limit is "rounds" or "seconds", and @count how many of those each worker is given. */
void run_workers(const char *limit, const char *count, void (*one_round)(int worker, long round),
		 const char *what);

#endif
