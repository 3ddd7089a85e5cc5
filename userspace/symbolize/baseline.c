// SPDX-License-Identifier: GPL-2.0
/* Whether a report is one that an earlier run made, though its lines may have moved. */

#include "baseline.h"
#include "earlier.h"
#include "print.h"

/*
 * Returns a key made of a report's kind, its data and each side's function and source
 * text, or NULL if a text is not known.
 */
static char *describe(const struct json_object *report)
{
	g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
	const struct json_object *accesses = get_member(report, "accesses"), *access;

	for (size_t i = 0; (access = get_element(accesses, i)); i++) {
		const struct json_object *source = get_member(access, "source");

		if (!get_text(source, "function") || !get_text(source, "text"))
			return NULL;
		g_ptr_array_add(parts, g_strdup_printf("%s %s %s", get_text(source, "function"),
						       get_text(access, "name") ?: "",
						       get_text(source, "text")));
	}
	g_ptr_array_sort(parts, compare_strings);
	g_ptr_array_add(parts, g_strdup(get_text(report, "kind")));
	g_ptr_array_add(parts, NULL);
	return g_strjoinv("\n", (char **)parts->pdata);
}

static void add_report(struct json_object *report, void *baseline)
{
	char *description = describe(report);

	g_hash_table_add(baseline, g_strdup(get_text(report, "id")));
	if (description)
		g_hash_table_add(baseline, description);
}

GHashTable *baseline_read(const GPtrArray *paths, struct symbolizer *symbolizer)
{
	GHashTable *baseline = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (unsigned int i = 0; i < paths->len; i++)
		earlier_read(paths->pdata[i], symbolizer, add_report, baseline);
	return baseline;
}

bool baseline_has(GHashTable *baseline, const struct report *report)
{
	g_autofree char *description = NULL;
	struct json_object *object;

	if (!g_hash_table_size(baseline))
		return false;

	object = report_outline(report);
	description = describe(object);
	json_object_put(object);
	return g_hash_table_contains(baseline, report->id) ||
	       (description && g_hash_table_contains(baseline, description));
}
