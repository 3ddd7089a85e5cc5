// SPDX-License-Identifier: GPL-2.0
/* The values on one line, each checked against its type. */

#include <inttypes.h>
#include <string.h>

#include "fields.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define ADDRESS_DIGITS 16

void fields_fail(struct fields *fields, const char *format, ...)
{
	va_list args;

	if (fields->error)
		return;
	va_start(args, format);
	fields->error = g_strdup_vprintf(format, args);
	va_end(args);
}

static const char *find(const struct fields *fields, const char *name)
{
	for (unsigned int i = 0; i < fields->count; i++) {
		if (!g_ascii_strcasecmp(fields->names[i], name))
			return fields->values[i];
	}
	return NULL;
}

static void add(struct fields *fields, const char *name, const char *value)
{
	if (fields->count == FIELDS_MAX) {
		fields_fail(fields, "more than %d fields", FIELDS_MAX);
	} else if (find(fields, name)) {
		fields_fail(fields, "%.40s= is there twice", name);
	} else {
		fields->names[fields->count] = name;
		fields->values[fields->count++] = value;
	}
}

void fields_split(struct fields *fields, char *text)
{
	char *state;

	fields->number = NULL;
	fields->count = 0;
	fields->error = NULL;
	for (char *word = strtok_r(text, " ", &state); word; word = strtok_r(NULL, " ", &state)) {
		char *equals = strchr(word, '=');

		if (equals) {
			*equals = '\0';
			add(fields, word, equals + 1);
		} else if (word == text) {
			fields->number = word;
		} else {
			fields_fail(fields, "\"%.40s\" is not a name=value field", word);
		}
	}
}

bool fields_has(const struct fields *fields, const char *name)
{
	return find(fields, name);
}

static const char *require(struct fields *fields, const char *name)
{
	const char *value = find(fields, name);

	if (!value)
		fields_fail(fields, "%s= is missing", name);
	return value ?: "";
}

static const char *without_0x(const char *text)
{
	return g_ascii_strncasecmp(text, "0x", 2) ? text : text + 2;
}

static bool to_hex(const char *text, uint64_t *value)
{
	text = without_0x(text);
	return !text[strspn(text, HEX_DIGITS)] &&
	       g_ascii_string_to_unsigned(text, 16, 0, UINT64_MAX, value, NULL);
}

uint64_t fields_number(struct fields *fields)
{
	const char *text = fields->number ?: "";
	uint64_t value = 0;

	if (!g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, &value, NULL))
		fields_fail(fields, "\"%.40s\" is not a number", text);
	return value;
}

uint64_t fields_address(struct fields *fields)
{
	const char *text = fields->number ?: "";
	uint64_t value = 0;

	if (strlen(without_0x(text)) != ADDRESS_DIGITS || !to_hex(text, &value))
		fields_fail(fields, "\"%.40s\" is not an address of %d hex digits", text,
			    ADDRESS_DIGITS);
	return value;
}

uint64_t fields_decimal(struct fields *fields, const char *name, uint64_t min, uint64_t max)
{
	const char *text = require(fields, name);
	uint64_t value = min;

	if (!g_ascii_string_to_unsigned(text, 10, min, max, &value, NULL))
		fields_fail(fields, "%s=%.40s is not a number from %" PRIu64 " to %" PRIu64,
			    name, text, min, max);
	return value;
}

uint64_t fields_hex(struct fields *fields, const char *name)
{
	const char *text = require(fields, name);
	uint64_t value = 0;

	if (!to_hex(text, &value))
		fields_fail(fields, "%s=%.40s is not a 64-bit hex number", name, text);
	return value;
}

bool fields_flag(struct fields *fields, const char *name)
{
	return fields_has(fields, name) && fields_decimal(fields, name, 0, 1);
}

int64_t fields_index(struct fields *fields, const char *name)
{
	return fields_has(fields, name) ? (int64_t)fields_decimal(fields, name, 0, UINT32_MAX) : -1;
}

static const char *intern_lower_case(const char *text)
{
	g_autofree char *lower = g_ascii_strdown(text, -1);

	return g_intern_string(lower);
}

const char *fields_build_id(struct fields *fields)
{
	const char *text = find(fields, "build-id");

	if (!text)
		return NULL;
	if (!*text || strlen(text) % 2 || text[strspn(text, HEX_DIGITS)]) {
		fields_fail(fields, "build-id=%.48s is not whole bytes in hex", text);
		return NULL;
	}
	return intern_lower_case(text);
}

const char *fields_word(struct fields *fields, const char *name)
{
	const char *word = intern_lower_case(require(fields, name));

	if (!*word || word[strspn(word, G_CSET_a_2_z G_CSET_DIGITS "-_")])
		fields_fail(fields, "%s=%.40s is not a word", name, word);
	return word;
}

/* Returns the byte that \xHH stands for, or 0, which no text holds. */
static char unescape(const char *escape)
{
	if (g_ascii_tolower(escape[1]) != 'x' || !g_ascii_isxdigit(escape[2]) ||
	    !g_ascii_isxdigit(escape[3]))
		return '\0';
	return (char)(g_ascii_xdigit_value(escape[2]) * 16 + g_ascii_xdigit_value(escape[3]));
}

const char *fields_text(struct fields *fields, const char *name)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const char *in = require(fields, name);

	while (*in) {
		if (*in != '\\') {
			g_string_append_c(text, *in++);
		} else if (unescape(in)) {
			g_string_append_c(text, unescape(in));
			in += strlen("\\xHH");
		} else {
			fields_fail(fields, "%s= has the bad escape \"%.4s\"", name, in);
			break;
		}
	}
	return g_intern_string(text->str);
}

const char *fields_name(struct fields *fields, const char *name)
{
	const char *text = fields_text(fields, name);

	if (!*text || *text == '.' || strchr(text, '/'))
		fields_fail(fields, "%s=%.40s is not a name", name, text);
	return text;
}

const char *fields_optional_text(struct fields *fields, const char *name)
{
	return fields_has(fields, name) ? fields_text(fields, name) : NULL;
}
