// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the two accesses of a report in builds that may be newer than it. The candidates
 * for a side are the sites in its function whose line has the reported text, or all sites
 * in the function if that line was edited. ksan.ko keeps the candidates that name the
 * side's member, and that write if the side did.
 */

#include <inttypes.h>
#include <sys/utsname.h>

#include "layout.h"
#include "message.h"
#include "plan.h"
#include "ranges.h"
#include "sites.h"
#include "sources.h"
#include "sysfs.h"
#include "tree.h"

struct side {
	const char *function;
	const char *text;	/* may be NULL */
	GString *in_function;	/* lines of the plan */
	GString *on_line;
};

static struct object *find_build(const struct builds *builds, const char *module)
{
	struct image image = { .name = g_intern_string(module) };
	struct utsname system;
	struct session session = { .release = system.release };

	uname(&system);
	if (builds->running)
		image.build_id = running_build_id(module);
	for (char **path = builds->paths; !image.build_id && *path; path++) {
		struct tree *tree = tree_new(*path, true);
		const GPtrArray *files = tree_files_named(tree, module);

		if (files)
			image.build_id = object_peek_build_id(files->pdata[0], true);
		tree_free(tree);
	}
	return image.build_id ? locate_module(builds->locator, &session, &image) : NULL;
}

static void consider(struct side *side, struct object *object, uint64_t address, const char *entry)
{
	g_autoptr(GArray) sources = g_array_new(FALSE, TRUE, sizeof(struct source));
	struct place place = { .sources = sources };
	const struct source *source;

	object_describe(object, address, &place);
	if (!sources->len)
		return;

	source = place_source(&place, own_depth(&place));
	if (g_strcmp0(source->function, side->function) != 0)
		return;
	g_string_append(side->in_function, entry);
	if (side->text && !g_strcmp0(source_text(object, source), side->text))
		g_string_append(side->on_line, entry);
}

static void search_part(struct side *side, struct object *object, enum part part)
{
	g_autoptr(GArray) sections = layout_part(object_elf(object), part).sections;
	g_autoptr(GArray) sites = module_sites(object, part);

	for (unsigned int i = 0; i < sites->len; i++) {
		g_autofree char *entry = NULL;
		const uint64_t offset = g_array_index(sites, uint64_t, i);
		const struct range *section = ranges_find(sections, offset - 1);

		entry = g_strdup_printf("%s %" PRIx64 "\n", part_name(part), offset);
		if (section)
			consider(side, object, section->item + offset - 1 - section->start, entry);
	}
}

static bool is_true(const struct json_object *object, const char *name)
{
	return json_object_get_boolean(get_member(object, name));
}

static bool add_side(GString *plan, const struct json_object *access, const struct builds *builds)
{
	g_autoptr(GString) in_function = g_string_new(NULL);
	g_autoptr(GString) on_line = g_string_new(NULL);
	const char *module = get_text(get_element(get_member(access, "stack"), 0), "image");
	struct side side = {
		get_text(get_member(access, "source"), "function"),
		get_text(get_member(access, "source"), "text"), in_function, on_line
	};
	struct object *object;

	if (is_true(access, "free") || get_text(access, "deed") || !g_strcmp0(module, "vmlinux")) {
		complain("only a race between two loads or stores in rebuilt modules can be replayed");
		return false;
	}
	if (!module || !side.function) {
		complain("the report does not name its functions; give the module that it was made with, with -m");
		return false;
	}
	object = find_build(builds, module);
	if (!object) {
		complain("no build of module %s was found; give its directory with -m", module);
		return false;
	}

	search_part(&side, object, PART_CORE);
	search_part(&side, object, PART_INIT);
	if (!in_function->len) {
		complain("%s watches no access in %s; was it renamed, or built without ksan-build?",
			 object_path(object), side.function);
		return false;
	}
	g_string_append_printf(plan, "side %s %d %s\n%s", object_build_id(object),
			       is_true(access, "write"), get_text(access, "name") ?: "",
			       on_line->len ? on_line->str : in_function->str);
	return true;
}

char *plan_replay(const struct json_object *report, const struct builds *builds)
{
	g_autoptr(GString) plan = g_string_new(NULL);
	const struct json_object *accesses = get_member(report, "accesses");

	if (!get_element(accesses, 1) || get_element(accesses, 2)) {
		complain("only a report with two sides can be replayed");
		return NULL;
	}
	if (!add_side(plan, get_element(accesses, 0), builds) ||
	    !add_side(plan, get_element(accesses, 1), builds))
		return NULL;
	return g_strdup(plan->str);
}
