/* SPDX-License-Identifier: GPL-2.0 */
/* Analyses parsed reports, and reads the saved reports of an earlier run. */
#ifndef KSAN_EARLIER_H
#define KSAN_EARLIER_H

#include "jsonkit.h"
#include "parse.h"
#include "symbolize.h"

/* Symbolizes, merges and ranks the reports of @input. */
void analyse_reports(struct input *input, struct symbolizer *symbolizer);

/*
 * The reports of an earlier run, as json_object, from a raw file or from the output of
 * --json. What cannot be read is complained of.
 */
GPtrArray *earlier_read(const char *path, struct symbolizer *symbolizer);

#endif
