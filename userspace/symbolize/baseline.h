/* SPDX-License-Identifier: GPL-2.0 */
/* Recognises the reports that an earlier run has already made, for --baseline. */
#ifndef KSAN_BASELINE_H
#define KSAN_BASELINE_H

#include "report.h"

struct symbolizer;

/* Reads the reports of the earlier runs in @paths, for baseline_has(). */
GHashTable *baseline_read(const GPtrArray *paths, struct symbolizer *symbolizer);
bool baseline_has(GHashTable *baseline, const struct report *report);

#endif
