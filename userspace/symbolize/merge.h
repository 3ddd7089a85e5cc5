/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_MERGE_H
#define KSAN_MERGE_H

#include "report.h"

/*
 * Gives each of the symbolized @reports its id, and returns one for each id, in
 * the order of first appearance and with the total count. @reports still owns them.
 */
GPtrArray *merge_reports(const GPtrArray *reports);

#endif
