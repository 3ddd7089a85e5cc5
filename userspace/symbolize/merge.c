// SPDX-License-Identifier: GPL-2.0
/* Gives each report an id, and merges the reports that have the same one. */

#include <inttypes.h>
#include <string.h>

#include "merge.h"

/* The innermost line is the line table's, even where the one that is shown corrects it. */
static void append_sources(GString *site, const struct place *place)
{
	for (unsigned int i = 0; i < place->sources->len; i++) {
		const struct source *source = place_source(place, i);
		const struct source *position = i ? source : &place->row;
		char *file = g_path_get_basename(position->file ?: "");

		g_string_append_printf(site, " %s %s:%u", source->function ?: "", file,
				       position->line);
		g_free(file);
	}
}

/* Users keep ids in baselines, so a change to this text is a change of interface. */
static char *describe_site(const struct stack *stack)
{
	const struct frame *top = stack->frames->len ? stack_frame(stack, 0) : NULL;
	const char *file;
	GString *site;

	/* An address in no image changes with every boot, so it is left out of the id. */
	if (!top || !top->image)
		return g_strdup("");
	site = g_string_new(top->image->name);
	file = top->place->row.file;

	/* Kernel frames use the address, so that the id is the same with or without a vmlinux. */
	if (top->image->part == PART_KERNEL || (!file && !top->place->symbol))
		g_string_append_printf(site, " %s %s+%" PRIx64, top->image->build_id ?: "",
				       part_name(top->image->part), frame_offset(top));
	else if (file)
		append_sources(site, top->place);
	else
		g_string_append_printf(site, " %s+%" PRIx64, top->place->symbol,
				       frame_symbol_offset(top));
	return g_string_free(site, FALSE);
}

static void identify(struct report *report)
{
	GPtrArray *sites = g_ptr_array_new_with_free_func(g_free);
	GChecksum *hash = g_checksum_new(G_CHECKSUM_SHA256);

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report->accesses->pdata[i];

		g_ptr_array_add(sites, describe_site(&access->stack));
	}
	g_ptr_array_sort(sites, compare_strings);
	g_ptr_array_insert(sites, 0, g_strdup(report->kind));
	for (unsigned int i = 0; i < sites->len; i++)
		g_checksum_update(hash, sites->pdata[i], (gssize)strlen(sites->pdata[i]) + 1);
	g_strlcpy(report->id, g_checksum_get_string(hash), sizeof(report->id));
	g_checksum_free(hash);
	g_ptr_array_unref(sites);
}

static char *copy_key(const struct report *report)
{
	return g_strdup_printf("%" PRIx64 " %" PRIu64, report->session->id, report->number);
}

static struct report *join_copies(struct report *kept, struct report *other)
{
	return other->count > kept->count ? other : kept;
}

static char *finding_key(const struct report *report)
{
	return g_strdup(report->id);
}

/*
 * A report with a reordered store ranks below other proofs: if the race also occurs
 * without reordering, a barrier alone would not fix it.
 */
static bool is_reordered(const struct report *report)
{
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		if (report_access(report, i)->reordered)
			return true;
	}
	return false;
}

static int strength(const struct report *report)
{
	if (!report_is_suspect(report))
		return is_reordered(report) ? 3 : g_str_equal(report->evidence, "caught") ? 5 : 4;
	if (g_str_equal(report->evidence, "undecided"))
		return 2;
	return g_str_equal(report->evidence, "changed") ? 1 : 0;
}

/* The stacks that are shown are those of the strongest evidence. */
static struct report *join_findings(struct report *kept, struct report *other)
{
	struct report *best = strength(other) > strength(kept) ? other : kept;
	const char *changed = g_intern_static_string("changed");

	/* Do not add a suspect's count to a proof's: near misses come by the thousand. */
	if (report_is_suspect(kept) == report_is_suspect(other))
		best->count = add_counts(kept->count, other->count);
	if (kept->value != other->value)
		best->value = kept->value == changed || other->value == changed ? changed : NULL;
	return best;
}

/* Of the reports that share a key, keeps the one that @join picks. */
static void fold(struct input *input, char *(*key_of)(const struct report *),
		 struct report *(*join)(struct report *, struct report *))
{
	GHashTable *slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	void **reports = input->reports->pdata;
	int kept = 0;

	for (unsigned int i = 0; i < input->reports->len; i++) {
		struct report *report = g_steal_pointer(&reports[i]);
		char *key = key_of(report);
		void **slot = g_hash_table_lookup(slots, key);

		if (slot) {
			struct report *earlier = *slot;

			*slot = join(earlier, report);
			report_free(*slot == report ? earlier : report);
			g_free(key);
		} else {
			reports[kept] = report;
			g_hash_table_insert(slots, key, &reports[kept++]);
		}
	}
	g_ptr_array_set_size(input->reports, kept);
	g_hash_table_unref(slots);
}

void merge_reports(struct input *input)
{
	fold(input, copy_key, join_copies);
	for (unsigned int i = 0; i < input->reports->len; i++)
		identify(input->reports->pdata[i]);
	fold(input, finding_key, join_findings);
}
