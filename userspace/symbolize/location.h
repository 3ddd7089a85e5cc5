/* SPDX-License-Identifier: GPL-2.0 */
/* Works out which variable or object a report is about. */
#ifndef KSAN_LOCATION_H
#define KSAN_LOCATION_H

#include "report.h"

/* Works out the location of @report, which has been symbolized. */
void locate_data(struct report *report);

#endif
