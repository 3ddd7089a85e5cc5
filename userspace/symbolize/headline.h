/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_HEADLINE_H
#define KSAN_HEADLINE_H

#include "report.h"

/* "data-race in a / b" */
char *report_title(const struct report *report);

/* "on s.member (heap): the value changed", or NULL if none of that is known. */
char *report_subject(const struct report *report);

/* "write, holding s.lock" */
char *side_headline(const struct access *access);

/* What a step of a report that is no race did: "taken". */
const char *deed_phrase(const char *deed);

#endif
