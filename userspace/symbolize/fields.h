/* SPDX-License-Identifier: GPL-2.0 */
/* Splits a line of the raw format into NAME=VALUE fields, and checks their types. */
#ifndef KSAN_FIELDS_H
#define KSAN_FIELDS_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#define FIELDS_MAX 64

/*
 * What follows a line's keyword. A getter that meets a missing or malformed
 * value returns a harmless one and keeps the first such cause in @error, so a
 * caller reads all its fields and checks once.
 */
struct fields {
	const char *number;
	unsigned int count;
	const char *names[FIELDS_MAX];
	const char *values[FIELDS_MAX];
	char *error;
};

void fields_split(struct fields *fields, char *text);
void fields_fail(struct fields *fields, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fields_has(const struct fields *fields, const char *name);

/* The number after the keyword. */
uint64_t fields_number(struct fields *fields);
uint64_t fields_address(struct fields *fields);

uint64_t fields_decimal(struct fields *fields, const char *name, uint64_t min, uint64_t max);
uint64_t fields_hex(struct fields *fields, const char *name);

/* These may be left out, which gives false, -1 and NULL. */
bool fields_flag(struct fields *fields, const char *name);
int64_t fields_index(struct fields *fields, const char *name);
const char *fields_build_id(struct fields *fields);

/* Strings are interned. A word is lower-cased; text is unescaped; a name is text for a path. */
const char *fields_word(struct fields *fields, const char *name);
const char *fields_text(struct fields *fields, const char *name);
const char *fields_optional_text(struct fields *fields, const char *name);
const char *fields_name(struct fields *fields, const char *name);

#endif
