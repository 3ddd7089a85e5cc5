/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the result of a replay. */
#ifndef KSAN_VERDICT_H
#define KSAN_VERDICT_H

/* Prints the answer that ksan's replay file, or a copy, holds. Returns the exit status. */
int print_verdict(const char *path);

#endif
