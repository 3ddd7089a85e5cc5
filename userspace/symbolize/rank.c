// SPDX-License-Identifier: GPL-2.0
/* Estimates the harm of each report, and sorts the worst first. */

#include <string.h>

#include "rank.h"

static const char * const harms[HARM_COUNT][2] = {
	[HARM_FREED] = { "use-after-free", "freed memory is used" },
	[HARM_LOST_UPDATE] = { "lost-update", "an update can be lost" },
	[HARM_BIT_FIELDS] = { "bit-fields", "a write can undo one to a neighbouring bit-field" },
	[HARM_POINTER] = { "pointer", "a pointer is replaced while it is used" },
	[HARM_CHANGED] = { "value-changed", "the value changed" },
	[HARM_SAME] = { "same-value", "only the value that was there was seen to be written" },
};

const char *harm_name(enum harm harm)
{
	return harms[harm][0];
}

const char *harm_reason(enum harm harm)
{
	return harms[harm][1];
}

static enum harm harm_of(const struct report *report)
{
	const struct access *a = report_access(report, 0);
	const struct access *b = report_access(report, report->accesses->len - 1);
	const bool both_write = a != b && a->write && b->write && !a->assertion && !b->assertion;

	if (g_str_equal(report->kind, "use-after-free"))
		return HARM_FREED;
	if (a->action)
		return HARM_MISUSE;
	if (both_write && access_has_type(a, "bit-field") && access_has_type(b, "bit-field") &&
	    report->location.neighbour)
		return HARM_BIT_FIELDS;
	if (both_write && (a->update || b->update))
		return HARM_LOST_UPDATE;
	if (!g_strcmp0(report->value, "same"))
		return HARM_SAME;
	if (access_has_type(a, "pointer") || access_has_type(b, "pointer"))
		return HARM_POINTER;
	return !g_strcmp0(report->value, "changed") ? HARM_CHANGED : HARM_UNKNOWN;
}

/* Drops array indices from the name, so that all elements fall in one group. */
static const char *without_indices(const char *name)
{
	g_autoptr(GString) plain = g_string_new(NULL);

	while (*name) {
		g_string_append_c(plain, *name);
		if (*name++ == '[')
			name += strspn(name, "0123456789");
	}
	return g_intern_string(plain->str);
}

void assess_report(struct report *report)
{
	report->harm = harm_of(report);
	report->group = report->location.name ? without_indices(report->location.name) : NULL;
}

static int compare_harm(const void *a, const void *b)
{
	const struct report *one = *(struct report * const *)a, *two = *(struct report * const *)b;

	return report_is_suspect(one) - report_is_suspect(two) ?: (int)one->harm - (int)two->harm;
}

static const void *group_key(const struct report *report)
{
	return report->group ?: (const void *)report;
}

static int compare_groups(const void *a, const void *b, void *ranks)
{
	return GPOINTER_TO_INT(g_hash_table_lookup(ranks, group_key(*(struct report * const *)a))) -
	       GPOINTER_TO_INT(g_hash_table_lookup(ranks, group_key(*(struct report * const *)b)));
}

/* This relies on GLib's sorts being stable. */
void rank_reports(GPtrArray *reports)
{
	g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);

	g_ptr_array_sort(reports, compare_harm);
	for (unsigned int i = reports->len; i-- > 0;)
		g_hash_table_insert(ranks, (void *)group_key(reports->pdata[i]), GUINT_TO_POINTER(i));
	g_ptr_array_sort_with_data(reports, compare_groups, ranks);
}
