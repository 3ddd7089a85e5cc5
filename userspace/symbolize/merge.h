/* SPDX-License-Identifier: GPL-2.0 */
/* Merges the reports that are the same finding. */
#ifndef KSAN_MERGE_H
#define KSAN_MERGE_H

#include "parse.h"

/*
 * Gives each symbolized report of @input its id, and keeps one for each id, in
 * the order of first appearance and with the total count.
 */
void merge_reports(struct input *input);

#endif
