/* SPDX-License-Identifier: GPL-2.0 */
/* Analyses parsed reports, and reads the saved reports of an earlier run. */
#ifndef KSAN_EARLIER_H
#define KSAN_EARLIER_H

#include "jsonkit.h"
#include "parse.h"
#include "symbolize.h"

/* Symbolizes, merges and ranks the reports of @input. */
void analyse_reports(struct input *input, struct symbolizer *symbolizer);

/* @report has at least the members of report_outline(). To keep it, take a reference. */
typedef void earlier_visit(struct json_object *report, void *data);

/*
 * Calls @visit for each report of an earlier run, from a raw file or from the output of
 * --json. The file is never held whole. What cannot be read is complained of.
 */
void earlier_read(const char *path, struct symbolizer *symbolizer, earlier_visit *visit, void *data);

#endif
