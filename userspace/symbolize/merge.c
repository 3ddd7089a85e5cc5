// SPDX-License-Identifier: GPL-2.0
/* What makes two reports the same finding. */

#include <inttypes.h>
#include <string.h>

#include "merge.h"

static void append_sources(GString *site, const struct place *place)
{
	for (unsigned int i = 0; i < place->sources->len; i++) {
		const struct source *source = place_source(place, i);
		g_autofree char *file = g_path_get_basename(source->file ?: "");

		g_string_append_printf(site, " %s %s:%u", source->function ?: "", file,
				       source->line);
	}
}

/* Users keep ids in baselines, so a change to this text is a change of interface. */
static char *describe_site(const struct stack *stack)
{
	const struct frame *top = stack->frames->len ? stack_frame(stack, 0) : NULL;
	GString *site;

	/* Code in no image has nothing that outlasts a boot. */
	if (!top || !top->image)
		return g_strdup("");
	site = g_string_new(top->image->name);

	/* The kernel goes by address even where its lines are known: a vmlinux is optional. */
	if (top->image->part == PART_KERNEL || (!place_source(top->place, 0)->file &&
						!top->place->symbol))
		g_string_append_printf(site, " %s %s+%" PRIx64, top->image->build_id ?: "",
				       part_name(top->image->part), frame_offset(top));
	else if (place_source(top->place, 0)->file)
		append_sources(site, top->place);
	else
		g_string_append_printf(site, " %s+%" PRIx64, top->place->symbol,
				       frame_symbol_offset(top));
	return g_string_free(site, FALSE);
}

static int compare_sites(const void *a, const void *b)
{
	return strcmp(*(char * const *)a, *(char * const *)b);
}

static void identify(struct report *report)
{
	GPtrArray *sites = g_ptr_array_new_with_free_func(g_free);
	GChecksum *hash = g_checksum_new(G_CHECKSUM_SHA256);

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report->accesses->pdata[i];

		g_ptr_array_add(sites, describe_site(&access->stack));
	}
	g_ptr_array_sort(sites, compare_sites);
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

/* The stacks that are shown are those of the strongest evidence. */
static struct report *join_findings(struct report *kept, struct report *other)
{
	uint64_t count = add_counts(kept->count, other->count);

	if (g_str_equal(other->evidence, "caught") && !g_str_equal(kept->evidence, "caught"))
		kept = other;
	kept->count = count;
	return kept;
}

static GPtrArray *fold(const GPtrArray *reports, char *(*key_of)(const struct report *),
		       struct report *(*join)(struct report *, struct report *))
{
	GHashTable *slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	/* With room for all, the array does not move, so the table can point into it. */
	GPtrArray *folded = g_ptr_array_sized_new(reports->len);

	for (unsigned int i = 0; i < reports->len; i++) {
		char *key = key_of(reports->pdata[i]);
		void **slot = g_hash_table_lookup(slots, key);

		if (slot) {
			*slot = join(*slot, reports->pdata[i]);
			g_free(key);
		} else {
			g_ptr_array_add(folded, reports->pdata[i]);
			g_hash_table_insert(slots, key, &folded->pdata[folded->len - 1]);
		}
	}
	g_hash_table_unref(slots);
	return folded;
}

GPtrArray *merge_reports(const GPtrArray *reports)
{
	GPtrArray *distinct = fold(reports, copy_key, join_copies);
	GPtrArray *findings;

	for (unsigned int i = 0; i < distinct->len; i++)
		identify(distinct->pdata[i]);
	findings = fold(distinct, finding_key, join_findings);
	g_ptr_array_unref(distinct);
	return findings;
}
