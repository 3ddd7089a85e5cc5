// SPDX-License-Identifier: GPL-2.0
/* Prints the last line of the text output, which counts the reports. */

#include <inttypes.h>
#include <stdio.h>

#include "message.h"
#include "print.h"
#include "rank.h"

struct totals {
	unsigned int reports;
	uint64_t count;
};

static void print_worst(const GPtrArray *reports)
{
	g_autofree char *both = NULL, *name = NULL;
	const struct report *worst = NULL;

	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];

		if (!report_is_suspect(report) && (!worst || report->harm < worst->harm))
			worst = report;
	}
	if (reports->len < 2 || !worst || !worst->group || worst->harm >= HARM_UNKNOWN)
		return;

	both = g_strjoin(" and ", worst->group, worst->location.neighbour, NULL);
	name = printable(both);
	printf("; the worst is %s on %s", harm_name(worst->harm) ?: worst->kind, name);
}

void print_summary(const GPtrArray *reports, const struct left_out *left_out)
{
	struct totals proven = {}, possible = {};

	for (unsigned int i = 0; i < reports->len; i++) {
		const struct report *report = reports->pdata[i];
		struct totals *totals = report_is_suspect(report) ? &possible : &proven;

		totals->reports++;
		totals->count = add_counts(totals->count, report->count);
	}
	printf("ksan: %s", reports->len ? "" : "no reports");
	if (proven.reports)
		printf("%u report%s, seen %" PRIu64 " time%s%s", proven.reports,
		       plural(proven.reports), proven.count, plural(proven.count),
		       possible.reports ? "; " : "");
	if (possible.reports)
		printf("%u possible race%s, not proven, seen %" PRIu64 " time%s", possible.reports,
		       plural(possible.reports), possible.count, plural(possible.count));
	print_worst(reports);
	if (left_out->suppressed)
		printf("; %u suppressed", left_out->suppressed);
	if (left_out->known)
		printf("; %u in the baseline", left_out->known);
	if (left_out->lost)
		printf("; %" PRIu64 " lost", left_out->lost);
	puts(left_out->unread ? "; some input could not be read" : "");
}
