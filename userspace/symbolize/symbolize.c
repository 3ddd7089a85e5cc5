// SPDX-License-Identifier: GPL-2.0
/* From a frame's address to its place in the source. */

#include <inttypes.h>
#include <string.h>

#include "kallsyms.h"
#include "layout.h"
#include "message.h"
#include "ranges.h"
#include "sites.h"
#include "symbolize.h"

/* The kernel or one part of a module, wherever it was loaded. */
struct code {
	struct object *object;		/* NULL if no file matches the image */
	GArray *sections;		/* a module's layout */
	struct symtab *symbol_list;	/* the kernel's, in place of an object */
	uint64_t linked_text;		/* the address before KASLR that the list counts from */
	GHashTable *places;		/* by offset */
	bool sites_listed;		/* a coverage listing has been given all its sites */
	bool lacks_symbols;		/* a kernel's; cleared once the user has been told */
};

struct symbolizer {
	struct locator *locator;
	struct symtab *given_list;
	GHashTable *modules;		/* name and build ID to struct object, or NULL */
	GHashTable *codes;
	struct place *nowhere;
	bool skips_kernel;
};

static struct place *place_new(void)
{
	struct place *place = g_new0(struct place, 1);

	place->sources = g_array_new(FALSE, TRUE, sizeof(struct source));
	return place;
}

static void place_free(void *data)
{
	struct place *place = data;

	g_array_unref(place->sources);
	g_free(place);
}

/* A C name has no dot, so a dot starts a compiler's suffix such as .cold or .isra.0. */
static const char *without_clone_suffix(const char *name)
{
	g_autofree char *plain = name ? g_strndup(name, strcspn(name, ".")) : NULL;

	return g_intern_string(plain);
}

static void name_functions(struct place *place)
{
	if (!place->sources->len)
		g_array_set_size(place->sources, 1);
	for (unsigned int i = 0; i < place->sources->len; i++) {
		struct source *source = &g_array_index(place->sources, struct source, i);

		if (!source->function && i == place->sources->len - 1)
			source->function = place->symbol;
		source->function = without_clone_suffix(source->function);
	}
}

static void load_kernel(struct symbolizer *symbolizer, struct code *code,
			const struct session *session)
{
	struct object *object = locate_kernel(symbolizer->locator, session);

	if (object && (object_has_dwarf(object) || object_has_symbols(object))) {
		code->object = object;
		if (!object_has_dwarf(object))
			inform("%s has no DWARF, so kernel frames have no lines; give a debug vmlinux",
			       object_path(object));
		return;
	}
	if (!session->text) {
		inform("no symbols for kernel %s: its header has no text= to place a symbol list; give its vmlinux",
		       session->release);
		return;
	}
	code->linked_text = session->text - session->offset;
	code->symbol_list = g_steal_pointer(&symbolizer->given_list) ?: kallsyms_find(session);
	code->lacks_symbols = !code->symbol_list;
}

static struct object *find_module(struct symbolizer *symbolizer, const struct session *session,
				  const struct image *image)
{
	g_autofree char *key = g_strdup_printf("%s %s", image->build_id ?: "", image->name);
	void *object;

	if (!g_hash_table_lookup_extended(symbolizer->modules, key, NULL, &object)) {
		object = locate_module(symbolizer->locator, session, image);
		g_hash_table_insert(symbolizer->modules, g_strdup(key), object);
	}
	return object;
}

static void load_module(struct symbolizer *symbolizer, struct code *code,
			const struct session *session, const struct image *image)
{
	struct object *object = find_module(symbolizer, session, image);
	struct layout layout;

	if (!object)
		return;
	layout = layout_part(object_elf(object), image->part);
	code->sections = layout.sections;
	if (layout_fits(&layout, image->size))
		code->object = object;
	else
		complain("%s: refused: its %s text has 0x%" PRIx64 " bytes, but the report's has 0x%" PRIx64 "; give the file that was running",
			 object_path(object), part_name(image->part), layout.size, image->size);
}

static void code_free(void *data)
{
	struct code *code = data;

	g_clear_pointer(&code->sections, g_array_unref);
	symtab_free(code->symbol_list);
	g_hash_table_unref(code->places);
	g_free(code);
}

static struct code *find_code(struct symbolizer *symbolizer, const struct session *session,
			      const struct image *image)
{
	g_autofree char *key = g_strdup_printf("%s %d %" PRIx64 " %s", image->build_id ?: "",
					       image->part, image->size, image->name);
	struct code *code = g_hash_table_lookup(symbolizer->codes, key);

	if (code)
		return code;
	code = g_new0(struct code, 1);
	code->places = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, place_free);
	if (image->part != PART_KERNEL)
		load_module(symbolizer, code, session, image);
	else if (!symbolizer->skips_kernel)
		load_kernel(symbolizer, code, session);
	g_hash_table_insert(symbolizer->codes, g_strdup(key), code);
	return code;
}

static struct place *describe(const struct code *code, uint64_t offset)
{
	struct place *place = place_new();

	if (code->symbol_list) {
		symtab_describe(code->symbol_list, offset - code->linked_text, place);
	} else if (code->object && code->sections) {
		const struct range *section = ranges_find(code->sections, offset);

		if (section)
			object_describe(code->object, section->item + offset - section->start, place);
	} else if (code->object) {
		object_describe(code->object, offset, place);
	}
	name_functions(place);
	return place;
}

static const struct place *find_place(struct code *code, const struct frame *frame)
{
	uint64_t offset = frame_offset(frame) - frame_step_back(frame);
	struct place *place = g_hash_table_lookup(code->places, &offset);

	if (!place) {
		place = describe(code, offset);
		g_hash_table_insert(code->places, g_memdup2(&offset, sizeof(offset)), place);
	}
	if (!place->symbol && frame->saved_symbol) {
		place->symbol = frame->saved_symbol;
		place->symbol_offset = frame->saved_offset - frame_step_back(frame);
		name_functions(place);
	}
	return place;
}

static void place_frame(struct symbolizer *symbolizer, const struct session *session,
			struct frame *frame)
{
	struct code *code;

	if (!frame->image) {
		frame->place = symbolizer->nowhere;
		return;
	}
	code = find_code(symbolizer, session, frame->image);
	frame->place = find_place(code, frame);
	if (code->lacks_symbols && !frame->place->symbol) {
		inform("no symbols for kernel %s with build ID %s; give its vmlinux, or --kallsyms FILE",
		       session->release, session->build_id ?: "none");
		code->lacks_symbols = false;
	}
}

static void symbolize_stack(struct symbolizer *symbolizer, const struct session *session,
			    struct stack *stack)
{
	unsigned int kept = 0;

	for (unsigned int i = 0; i < stack->frames->len; i++) {
		struct frame frame = *stack_frame(stack, i);

		if (frame.image && g_str_equal(frame.image->name, "ksan"))
			continue;
		place_frame(symbolizer, session, &frame);
		*stack_frame(stack, kept++) = frame;
	}
	g_array_set_size(stack->frames, kept);
}

static void symbolize_access(struct symbolizer *symbolizer, const struct session *session,
			     struct access *access)
{
	symbolize_stack(symbolizer, session, &access->stack);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
		for (unsigned int i = 0; i < access->notes[kind]->len; i++) {
			struct note *note = access->notes[kind]->pdata[i];

			symbolize_stack(symbolizer, session, &note->stack);
		}
	}
}

void symbolize_report(struct symbolizer *symbolizer, struct report *report)
{
	for (unsigned int i = 0; i < report->accesses->len; i++)
		symbolize_access(symbolizer, report->session, report->accesses->pdata[i]);
	if (report->allocation)
		symbolize_stack(symbolizer, report->session, &report->allocation->stack);
}

void symbolize_listing(struct symbolizer *symbolizer, struct listing *listing)
{
	symbolize_report(symbolizer, listing->holder);
	for (unsigned int i = 0; i < listing->calls->len; i++) {
		struct call *call = listing->calls->pdata[i];

		symbolize_stack(symbolizer, listing->holder->session, &call->ends);
	}
}

static void add_all_sites(struct listing *listing, const struct image *image, struct object *object)
{
	g_autoptr(GArray) offsets = module_sites(object, image->part);
	struct site site = { .frame.image = image };

	for (unsigned int i = 0; i < offsets->len; i++) {
		site.frame.address = image->base + g_array_index(offsets, uint64_t, i);
		g_array_append_val(listing->sites, site);
	}
}

void symbolize_sites(struct symbolizer *symbolizer, struct listing *listing)
{
	const struct report *holder = listing->holder;

	for (unsigned int i = 1; i < holder->images->len; i++) {
		const struct image *image = holder->images->pdata[i];
		struct code *code = find_code(symbolizer, holder->session, image);

		if (code->object && !code->sites_listed)
			add_all_sites(listing, image, code->object);
		code->sites_listed = true;
	}
	for (unsigned int i = 0; i < listing->sites->len; i++)
		place_frame(symbolizer, holder->session,
			    &g_array_index(listing->sites, struct site, i).frame);
}

void symbolizer_skip_kernel(struct symbolizer *symbolizer)
{
	symbolizer->skips_kernel = true;
}

struct symbolizer *symbolizer_new(struct locator *locator, const char *kallsyms)
{
	struct symbolizer *symbolizer = g_new0(struct symbolizer, 1);

	symbolizer->locator = locator;
	symbolizer->given_list = kallsyms ? kallsyms_read(kallsyms) : NULL;
	symbolizer->modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	symbolizer->codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, code_free);
	symbolizer->nowhere = place_new();
	name_functions(symbolizer->nowhere);
	return symbolizer;
}

void symbolizer_free(struct symbolizer *symbolizer)
{
	place_free(symbolizer->nowhere);
	g_hash_table_unref(symbolizer->codes);
	g_hash_table_unref(symbolizer->modules);
	symtab_free(symbolizer->given_list);
	g_free(symbolizer);
}
