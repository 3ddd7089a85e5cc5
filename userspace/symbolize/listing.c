// SPDX-License-Identifier: GPL-2.0

#include <inttypes.h>

#include "listing.h"

static void call_free(void *data)
{
	struct call *call = data;

	g_array_unref(call->ends.frames);
	g_free(call);
}

struct listing *listing_new(const struct session *session)
{
	struct listing *listing = g_new0(struct listing, 1);

	listing->holder = report_new(session);
	listing->events = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
	listing->blocks = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
	listing->calls = g_ptr_array_new_with_free_func(call_free);
	listing->sites = g_array_new(FALSE, FALSE, sizeof(struct site));
	return listing;
}

void listing_free(void *data)
{
	struct listing *listing = data;

	report_free(listing->holder);
	g_ptr_array_unref(listing->events);
	g_hash_table_unref(listing->blocks);
	g_ptr_array_unref(listing->calls);
	g_array_unref(listing->sites);
	g_free(listing);
}

void parse_thread_fields(struct access *access, struct fields *fields)
{
	access->context = fields_word(fields, "context");
	access->task = fields_optional_text(fields, "task");
	access->pid = fields_index(fields, "pid");
	access->cpu = fields_index(fields, "cpu");
}

struct frame parse_frame_fields(const struct report *holder, struct fields *fields,
				uint64_t address, const char *image_field)
{
	struct frame frame = {
		.address = address,
		.exact = fields_flag(fields, "exact"),
		.cfa = fields_has(fields, "cfa") ? fields_hex(fields, "cfa") : 0,
	};
	uint64_t number;

	if (!fields_has(fields, image_field))
		return frame;

	number = fields_decimal(fields, image_field, 0, UINT64_MAX);
	frame.image = report_image(holder, number);
	if (!frame.image)
		fields_fail(fields, "no \"image %" PRIu64 "\" line is above", number);
	else if (number && frame_offset(&frame) > frame.image->size)
		fields_fail(fields, "the address is outside image %" PRIu64, number);
	return frame;
}

void listing_add_thread(struct listing *listing, struct fields *fields)
{
	parse_thread_fields(report_add_access(listing->holder), fields);
	g_ptr_array_add(listing->events, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
}

static bool has_thread(const struct listing *listing, struct fields *fields)
{
	if (!listing->events->len)
		fields_fail(fields, "no \"thread\" line is above");
	return !fields->error;
}

void listing_add_entry(struct listing *listing, struct fields *fields)
{
	struct frame frame = parse_frame_fields(listing->holder, fields, fields_address(fields),
						"image");

	if (has_thread(listing, fields))
		g_array_append_val(report_access(listing->holder,
						 listing->events->len - 1)->stack.frames, frame);
}

static uint32_t block_index(struct fields *fields)
{
	uint64_t index = fields_number(fields);

	if (index > UINT32_MAX)
		fields_fail(fields, "the index has more than 32 bits");
	return index;
}

void listing_add_event(struct listing *listing, struct fields *fields)
{
	uint32_t index = block_index(fields);

	if (has_thread(listing, fields))
		g_array_append_val(listing->events->pdata[listing->events->len - 1], index);
}

void listing_add_block(struct listing *listing, struct fields *fields)
{
	uint32_t index = block_index(fields);
	struct frame frame = parse_frame_fields(listing->holder, fields,
						fields_hex(fields, "address"), "image");

	if (!fields->error)
		g_hash_table_replace(listing->blocks, g_memdup2(&index, sizeof(index)),
				     g_memdup2(&frame, sizeof(frame)));
}

void listing_add_call(struct listing *listing, struct fields *fields)
{
	struct call call = { .count = fields_decimal(fields, "count", 0, UINT64_MAX) };
	struct frame ends[] = {
		parse_frame_fields(listing->holder, fields, fields_hex(fields, "callee"),
				   "callee-image"),
		parse_frame_fields(listing->holder, fields, fields_hex(fields, "caller"),
				   "caller-image"),
	};

	if (fields->error)
		return;

	ends[0].exact = true;
	call.ends.frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
	g_array_append_vals(call.ends.frames, ends, G_N_ELEMENTS(ends));
	g_ptr_array_add(listing->calls, g_memdup2(&call, sizeof(call)));
}

void listing_add_site(struct listing *listing, struct fields *fields)
{
	struct site site = {
		parse_frame_fields(listing->holder, fields, fields_hex(fields, "address"), "image"),
		fields_decimal(fields, "runs", 0, UINT64_MAX), fields_flag(fields, "shared")
	};

	if (!fields->error)
		g_array_append_val(listing->sites, site);
}

static uint64_t resolve(struct listing *listing, const struct listing *table)
{
	uint64_t missing = 0;

	for (unsigned int i = 0; i < listing->events->len; i++) {
		const GArray *events = listing->events->pdata[i];

		for (unsigned int j = 0; j < events->len; j++) {
			const struct frame *block = !table ? NULL :
				g_hash_table_lookup(table->blocks, &g_array_index(events, uint32_t, j));

			if (block)
				g_array_append_val(report_access(listing->holder, i)->stack.frames,
						   *block);
			missing += !block;
		}
	}
	return missing;
}

uint64_t listings_resolve(GPtrArray *listings)
{
	g_autoptr(GHashTable) tables = g_hash_table_new(g_int64_hash, g_int64_equal);
	uint64_t missing = 0;

	/* A session's trace table only grows, so use its largest copy. */
	for (unsigned int i = 0; i < listings->len; i++) {
		struct listing *listing = listings->pdata[i];
		void *id = (void *)&listing->holder->session->id;
		const struct listing *other = g_hash_table_lookup(tables, id);

		if (!other || g_hash_table_size(other->blocks) < g_hash_table_size(listing->blocks))
			g_hash_table_insert(tables, id, listing);
	}
	for (unsigned int i = 0; i < listings->len; i++) {
		struct listing *listing = listings->pdata[i];

		missing += resolve(listing, g_hash_table_lookup(tables, &listing->holder->session->id));
	}
	return missing;
}
