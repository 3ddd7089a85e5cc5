/* SPDX-License-Identifier: GPL-2.0 */
/* Helpers that build, read and write json-c objects. */
#ifndef KSAN_JSONKIT_H
#define KSAN_JSONKIT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <json.h>

/* Each adds a member to @object. A NULL @text is left out. */
void add_text(struct json_object *object, const char *name, const char *text);
void add_number(struct json_object *object, const char *name, uint64_t number);
void add_bool(struct json_object *object, const char *name, bool value);
struct json_object *add_object(struct json_object *object, const char *name);
struct json_object *add_array(struct json_object *object, const char *name);
struct json_object *append_object(struct json_object *array);

/* Any argument may be NULL or of another type, which gives NULL. */
struct json_object *get_member(const struct json_object *object, const char *name);
struct json_object *get_element(const struct json_object *array, size_t index);
const char *get_text(const struct json_object *object, const char *name);

/* Both write @object and release it. put_json() makes it a line of standard output. */
void write_json_value(FILE *file, struct json_object *object);
void put_json(struct json_object *object);

#endif
