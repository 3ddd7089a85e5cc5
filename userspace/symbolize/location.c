// SPDX-License-Identifier: GPL-2.0
/* Works out which variable or object a report is about. */

#include <string.h>

#include "location.h"
#include "sources.h"
#include "variables.h"

/* Prefers the smaller access, then the longer name, as the more precise name for the data. */
static bool names_better(const struct access *access, const struct access *other)
{
	if (!other || access->size != other->size)
		return !other || access->size < other->size;
	if (strlen(access->name) != strlen(other->name))
		return strlen(access->name) > strlen(other->name);
	return strcmp(access->name, other->name) < 0;
}

static const char *last_member(const char *name)
{
	const char *dot = strrchr(name, '.');

	return dot ? dot + 1 : name;
}

static bool is_inside(const char *name, const char *outer)
{
	return g_str_has_prefix(name, outer) && strchr(".[", name[strlen(outer)]);
}

/*
 * A store to a bit-field rewrites its neighbours, so the sides of such a race can name two
 * members. Returns the one that @named does not, or NULL. One member can have two paths, as
 * in "outer.in.a" and "inner.a". A test of a bit-field loads a word, and so has no type.
 */
static const char *neighbour_of(const struct report *report, const struct access *named)
{
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *other = report_access(report, i);

		if (other->name &&
		    (access_has_type(named, "bit-field") || access_has_type(other, "bit-field")) &&
		    !g_str_equal(last_member(named->name), last_member(other->name)) &&
		    !is_inside(named->name, other->name) && !is_inside(other->name, named->name))
			return other->name;
	}
	return NULL;
}

static bool is_by_owner(const struct access *access, const struct allocation *stack)
{
	return access->pid >= 0 && access->pid == stack->pid;
}

/* Returns the tag of the struct as which another context accesses the task's stack. */
static char *foreign_tag(const struct report *report)
{
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		const struct access *access = report_access(report, i);

		if (!is_by_owner(access, report->allocation) && access->name &&
		    strchr(access->name, '.'))
			return g_strndup(access->name, strcspn(access->name, "."));
	}
	return NULL;
}

static bool is_listed(const GArray *locals, const struct local *local)
{
	for (unsigned int i = 0; i < locals->len; i++) {
		const struct local *other = &g_array_index(locals, struct local, i);

		if (other->name == local->name && other->source.function == local->source.function)
			return true;
	}
	return false;
}

static void list_locals(struct report *report)
{
	g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(struct local));
	g_autofree char *tag = foreign_tag(report);
	struct allocation *stack = report->allocation;
	uint64_t offset, highest = 0;

	if (!report_offset(report, &offset))
		return;

	for (unsigned int i = 0; i < stack->stack.frames->len; i++) {
		const struct frame *frame = stack_frame(&stack->stack, i);

		g_array_set_size(found, 0);
		variables_on_stack(frame, stack->base + offset, tag, found);
		for (unsigned int j = 0; j < found->len; j++) {
			struct local *local = &g_array_index(found, struct local, j);

			/*
			 * The function has returned if a later call's frame is no deeper
			 * than its own.
			 */
			local->returned = highest >= frame->cfa;
			if (!is_listed(stack->locals, local))
				g_array_append_val(stack->locals, *local);
		}
		highest = MAX(highest, frame->cfa);
	}
}

/*
 * Returns the one local that is called @name, or without a name the one whose type matches
 * if @type_matches is set. Returns NULL if there are none or several.
 */
static const struct local *only_local(const GArray *locals, const char *name, bool type_matches)
{
	const struct local *only = NULL;

	for (unsigned int i = 0; i < locals->len; i++) {
		const struct local *local = &g_array_index(locals, struct local, i);

		if (name ? local->name != name : type_matches && !local->type_matches)
			continue;
		if (only)
			return NULL;
		only = local;
	}
	return only;
}

/* Several frames may have used the address in turn, so name a local only if it is unique. */
static void locate_on_stack(struct report *report)
{
	struct location *location = &report->location;
	const GArray *locals = report->allocation->locals;

	list_locals(report);
	location->local = only_local(locals, NULL, true) ?:
			  only_local(locals, location->variable, false);
	if (!location->local)
		return;

	location->variable = location->local->name;
	location->defined = location->local->source;
}

static void find_own_line(struct access *access)
{
	const struct place *place = stack_frame(&access->stack, 0)->place;

	access->source = *place_source(place, own_depth(place));
	access->text = source_text(place->object, &access->source);
}

void locate_data(struct report *report)
{
	struct location *location = &report->location;
	const struct access *named = NULL;

	for (unsigned int i = 0; i < report->accesses->len; i++) {
		struct access *access = report_access(report, i);

		if (access->stack.frames->len)
			find_own_line(access);
		if (access->variable && g_strcmp0(access->storage, "stack") != 0 &&
		    access->stack.frames->len)
			access->defined = variable_definition(stack_frame(&access->stack, 0),
							      access->variable);

		/*
		 * Each step of a report that is not a race may name another lock; keep the
		 * first.
		 */
		if (access->action && (named || !access->address))
			continue;
		if (access->name && names_better(access, named))
			named = access;
		if (access->storage && !location->variable) {
			location->storage = access->storage;
			location->variable = access->variable;
			location->defined = access->defined;
		}
		if (access->free)
			location->storage = g_intern_static_string("heap");
	}

	if (report->allocation)
		location->storage = report->allocation->storage;
	if (report_is_on_stack(report))
		locate_on_stack(report);
	location->name = named ? named->name : location->variable;

	/* If the access named another variable, prefer the one from the stack's history. */
	if (location->local && named && named->variable && named->variable != location->variable)
		location->name = location->variable;
	else if (named)
		location->neighbour = neighbour_of(report, named);
}
