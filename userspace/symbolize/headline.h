/* SPDX-License-Identifier: GPL-2.0 */
/* The short descriptions of a report that the text and SARIF outputs share. */
#ifndef KSAN_HEADLINE_H
#define KSAN_HEADLINE_H

#include "report.h"

/* "data-race in a / b" */
char *report_title(const struct report *report);

/* "on s.member (heap): the value changed", or NULL if none of that is known. */
char *report_subject(const struct report *report);

/* "write, holding s.lock"; or "write of s.a" if the other side is on a neighbouring bit-field. */
char *side_headline(const struct report *report, const struct access *access);

/* Describes the action of one step in a report that is not a race, such as "taken". */
const char *action_phrase(const char *action);

#endif
