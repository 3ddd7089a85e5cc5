/* SPDX-License-Identifier: GPL-2.0 */
/* Reads suppression files, and matches reports against their rules. */
#ifndef KSAN_SUPPRESS_H
#define KSAN_SUPPRESS_H

#include <stdbool.h>

#include <glib.h>

struct report;

/* The rules of the files @paths. A bad line is complained of, and the others hold. */
GPtrArray *suppressions_read(const GPtrArray *paths);

/* Counts @report against the first rule that matches it, if there is one. */
bool suppressions_match(GPtrArray *rules, const struct report *report);

/* Prints how many reports each rule has suppressed. */
void suppressions_print_counts(const GPtrArray *rules);

#endif
