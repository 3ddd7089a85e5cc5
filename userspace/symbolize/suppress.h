/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SUPPRESS_H
#define KSAN_SUPPRESS_H

#include <stdbool.h>

#include <glib.h>

struct report;

/* The rules of the files @paths. A bad line is complained of, and the others hold. */
GPtrArray *suppressions_read(const GPtrArray *paths);

/* Counts @report against the first rule that matches it, if there is one. */
bool suppressions_match(GPtrArray *rules, const struct report *report);

/* Tells the user each rule's count. */
void suppressions_tell(const GPtrArray *rules);

#endif
