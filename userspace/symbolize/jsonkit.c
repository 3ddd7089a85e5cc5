// SPDX-License-Identifier: GPL-2.0
/* Short forms of json-c's calls. */

#include <stdio.h>

#include <glib.h>

#include "jsonkit.h"

void add_text(struct json_object *object, const char *name, const char *text)
{
	g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

	if (valid)
		json_object_object_add(object, name, json_object_new_string(valid));
}

void add_number(struct json_object *object, const char *name, uint64_t number)
{
	json_object_object_add(object, name, json_object_new_uint64(number));
}

void add_bool(struct json_object *object, const char *name, bool value)
{
	json_object_object_add(object, name, json_object_new_boolean(value));
}

struct json_object *add_object(struct json_object *object, const char *name)
{
	struct json_object *member = json_object_new_object();

	json_object_object_add(object, name, member);
	return member;
}

struct json_object *add_array(struct json_object *object, const char *name)
{
	struct json_object *member = json_object_new_array();

	json_object_object_add(object, name, member);
	return member;
}

struct json_object *append_object(struct json_object *array)
{
	struct json_object *element = json_object_new_object();

	json_object_array_add(array, element);
	return element;
}

struct json_object *get_member(const struct json_object *object, const char *name)
{
	return json_object_object_get(object, name);
}

struct json_object *get_element(const struct json_object *array, size_t index)
{
	return json_object_is_type(array, json_type_array) ?
	       json_object_array_get_idx(array, index) : NULL;
}

const char *get_text(const struct json_object *object, const char *name)
{
	struct json_object *member = get_member(object, name);

	return json_object_is_type(member, json_type_string) ? json_object_get_string(member) : NULL;
}

/* json-c lets DEL, the C1 controls and the direction marks through, and terminals obey them. */
void write_json_value(FILE *file, struct json_object *object)
{
	const char *json = json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE);

	for (const char *next; *json; json = next) {
		gunichar c = g_utf8_get_char(json);

		next = g_utf8_next_char(json);
		if (c <= UINT16_MAX && c != ' ' && (!g_unichar_isprint(c) || g_unichar_isspace(c)))
			fprintf(file, "\\u%04x", c);
		else
			fwrite_unlocked(json, 1, next - json, file);
	}
	json_object_put(object);
}

void put_json(struct json_object *object)
{
	write_json_value(stdout, object);
	putchar('\n');
}
