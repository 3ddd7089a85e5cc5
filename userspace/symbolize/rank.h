/* SPDX-License-Identifier: GPL-2.0 */
/* Estimates the harm of each report, and sorts the reports by it. */
#ifndef KSAN_RANK_H
#define KSAN_RANK_H

#include "report.h"

/* Sets the harm and the group of a report whose data has been located. */
void assess_report(struct report *report);

/* Puts the worst first, and each group's reports together. */
void rank_reports(GPtrArray *reports);

/* Describe @harm in one word and in a phrase. Both return NULL if it is unknown. */
const char *harm_name(enum harm harm);
const char *harm_reason(enum harm harm);

#endif
