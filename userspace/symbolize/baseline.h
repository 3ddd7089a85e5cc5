/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_BASELINE_H
#define KSAN_BASELINE_H

#include "report.h"

struct symbolizer;

/* What the earlier runs in the files @paths reported. */
GHashTable *baseline_read(const GPtrArray *paths, struct symbolizer *symbolizer);
bool baseline_has(GHashTable *baseline, const struct report *report);

#endif
