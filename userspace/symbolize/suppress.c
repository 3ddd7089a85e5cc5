// SPDX-License-Identifier: GPL-2.0
/* Suppression files, in ThreadSanitizer's syntax. */

#include <string.h>

#include "message.h"
#include "report.h"
#include "suppress.h"
#include "textfile.h"

#define MAX_FILE_MIB 1

static const struct type {
	const char *name;
	const char *kinds[4];	/* none means the kind of the type's own name */
	bool top_only;
} types[] = {
	{ .name = "race", .kinds = { "data-race", "use-after-free" } },
	{ .name = "race-top", .kinds = { "data-race", "use-after-free" }, .top_only = true },
	{ .name = "mutex", .kinds = { "double-lock", "bad-unlock", "destroy-locked" } },
	{ .name = "deadlock", .kinds = { "lock-order" } },
	{ .name = "thread", .kinds = { "thread-leak" } },
	{ .name = "data-race" }, { .name = "use-after-free" }, { .name = "exclusive" },
	{ .name = "double-lock" }, { .name = "bad-unlock" }, { .name = "destroy-locked" },
	{ .name = "lock-order" }, { .name = "lock-held" }, { .name = "thread-leak" },
	{ .name = "sleep-in-atomic" }, { .name = "context-leak" },
};

struct rule {
	const struct type *type;
	GPatternSpec *pattern;
	char *label;		/* "FILE:LINE: TYPE:PATTERN" */
	unsigned int count;
};

static void rule_free(void *data)
{
	struct rule *rule = data;

	g_pattern_spec_free(rule->pattern);
	g_free(rule->label);
	g_free(rule);
}

static const struct type *find_type(const char *name)
{
	g_autofree char *usual = g_strdelimit(g_ascii_strdown(name, -1), "_", '-');

	for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
		if (g_str_equal(types[i].name, usual))
			return &types[i];
	}
	return NULL;
}

/* A pattern matches anywhere in a name, unless ^ or $ ties it to an end. */
static GPatternSpec *compile(const char *text)
{
	const bool head = g_str_has_prefix(text, "^"), tail = g_str_has_suffix(text, "$");
	g_autofree char *glob = g_strdup_printf("%s%.*s%s", head ? "" : "*",
						(int)strlen(text) - head - tail, text + head,
						tail ? "" : "*");
	g_autofree char *valid = g_utf8_make_valid(glob, -1);

	return g_pattern_spec_new(valid);
}

static void cut_comment(char *line)
{
	for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
		if (mark == line || g_ascii_isspace(mark[-1])) {
			*mark = '\0';
			return;
		}
	}
}

static void add_rule(GPtrArray *rules, char *line, const char *path, unsigned int number)
{
	char *pattern = line + strcspn(line, ":");
	struct rule rule = {};

	if (*pattern)
		*pattern++ = '\0';
	rule.type = find_type(g_strstrip(line));
	if (!rule.type) {
		complain("%s:%u: unknown type \"%.40s\"; a rule is TYPE:PATTERN, and TYPE is race, race_top, mutex, deadlock, thread or a report's kind",
			 path, number, line);
	} else if (!*g_strstrip(pattern)) {
		complain("%s:%u: no pattern; write %s:* to suppress them all", path, number, line);
	} else {
		rule.pattern = compile(pattern);
		rule.label = g_strdup_printf("%s:%u: %s:%s", path, number, line, pattern);
		g_ptr_array_add(rules, g_memdup2(&rule, sizeof(rule)));
	}
}

GPtrArray *suppressions_read(const GPtrArray *paths)
{
	GPtrArray *rules = g_ptr_array_new_with_free_func(rule_free);

	for (unsigned int i = 0; i < paths->len; i++) {
		g_auto(GStrv) lines = read_lines(paths->pdata[i], MAX_FILE_MIB);

		for (unsigned int j = 0; lines && lines[j]; j++) {
			cut_comment(lines[j]);
			if (*lines[j])
				add_rule(rules, lines[j], paths->pdata[i], j + 1);
		}
	}
	return rules;
}

static bool matches(const struct rule *rule, const char *name)
{
	return name && g_utf8_validate(name, -1, NULL) &&
	       g_pattern_spec_match_string(rule->pattern, name);
}

static bool matches_frame(const struct rule *rule, const struct frame *frame)
{
	const struct place *place = frame->place;
	unsigned int depths = rule->type->top_only ? own_depth(place) + 1 : place->sources->len;

	for (unsigned int i = 0; i < depths; i++) {
		if (matches(rule, place_source(place, i)->function) ||
		    matches(rule, place_source(place, i)->file))
			return true;
	}
	return frame->image && matches(rule, frame->image->name);
}

static bool matches_access(const struct rule *rule, const struct access *access)
{
	for (unsigned int i = 0; i < access->stack.frames->len && !(i && rule->type->top_only); i++) {
		if (matches_frame(rule, stack_frame(&access->stack, i)))
			return true;
	}
	return matches(rule, access->name) || matches(rule, access->variable);
}

static bool matches_report(const struct rule *rule, const struct report *report)
{
	if (!g_str_equal(rule->type->name, report->kind) &&
	    !g_strv_contains(rule->type->kinds, report->kind))
		return false;
	for (unsigned int i = 0; i < report->accesses->len; i++) {
		if (matches_access(rule, report_access(report, i)))
			return true;
	}
	return matches(rule, report->location.name);
}

bool suppressions_match(GPtrArray *rules, const struct report *report)
{
	for (unsigned int i = 0; i < rules->len; i++) {
		struct rule *rule = rules->pdata[i];

		if (matches_report(rule, report)) {
			rule->count++;
			return true;
		}
	}
	return false;
}

void suppressions_print_counts(const GPtrArray *rules)
{
	for (unsigned int i = 0; i < rules->len; i++) {
		const struct rule *rule = rules->pdata[i];

		if (rule->count)
			inform("%s suppressed %u report%s", rule->label, rule->count,
			       plural(rule->count));
		else
			inform("%s is unused", rule->label);
	}
}
