// SPDX-License-Identifier: GPL-2.0
/*
 * Splits a JSON file into its objects, for json-c to parse. json-c cannot return an array's
 * elements one by one, and its tree takes over ten times the memory of the text.
 */

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include <glib.h>

#include "jsonfile.h"
#include "message.h"
#include "parse.h"

/* The most that layout may multiply a file's size by. "jq -s --indent 7" makes it five times. */
#define LAYOUT_FACTOR 16

/* This bounds the memory of one object's tree. A frame has about five values. */
#define MAX_VALUES 500000

/* How --json starts a report, and nothing inside one. */
#define REPORT_START "{\"id\""

/* The object that is being read. */
struct object_text {
	GString *text;			/* without its layout */
	uint64_t column;		/* of its first brace */
	uint64_t depth;
	uint64_t values;
	bool in_string;
	bool escaped;
};

/* Complains if the file is not to be read past the byte @c. */
static bool must_stop(const struct json_file *json, int c)
{
	if (c == EOF && ferror(json->file))
		complain("%s: %s", json->path, g_strerror(errno));
	else if (!c)
		complain("%s: not UTF-8 text; if it is UTF-16, convert it with iconv -f UTF-16 -t UTF-8",
			 json->path);
	else if (json->size > (uint64_t)MAX_EARLIER_MIB << 20 ||
		 json->bytes > (uint64_t)MAX_EARLIER_MIB * LAYOUT_FACTOR << 20)
		complain("%s: refused: it is larger than %d MiB", json->path, MAX_EARLIER_MIB);
	else if (json->lines > MAX_EARLIER_LINES)
		complain("%s: refused: it has more than %d lines", json->path, MAX_EARLIER_LINES);
	else
		return false;
	return true;
}

/* Returns '\n' for any line end, and EOF also once the file has been given up. */
static int next_byte(struct json_file *json)
{
	int c;

	if (json->ended)
		return EOF;
	c = getc_unlocked(json->file);
	if (c == '\n' && json->after_return)
		c = getc_unlocked(json->file);
	json->after_return = c == '\r';
	json->bytes++;
	json->column++;
	json->ended = must_stop(json, c);
	if (json->ended)
		return EOF;
	if (c != '\r' && c != '\n')
		return c;
	json->line++;
	json->column = 0;
	return '\n';
}

/* White space, or a byte of a byte-order mark or a no-break space, which editors add. */
static bool is_layout(int c)
{
	return g_ascii_isspace(c) || (c > SCHAR_MAX && strchr("\xef\xbb\xbf\xc2\xa0", c));
}

void json_file_reject(struct json_file *json, const char *cause)
{
	if (json->ended)
		return;
	complain("%s:%" PRIu64 ": %s; it is left out", json->path, json->object_line, cause);
	json->ended = ++json->problems == MAX_PROBLEMS;
	if (json->ended)
		complain("%s: too many problems; the rest is not read", json->path);
}

static void skip_line(struct json_file *json)
{
	int c;

	do {
		c = next_byte(json);
		json->size++;
	} while (c != EOF && c != '\n');
	json->lines++;
}

/* Skips layout, comments and the punctuation of arrays. Returns the byte after them. */
static int skip_between_objects(struct json_file *json)
{
	for (;;) {
		int c = next_byte(json);

		if (c == '#')
			skip_line(json);
		else if (c == '\n')
			json->lines++;
		else if (c == '[')
			json->open_arrays++;
		else if (c == ']' && json->open_arrays)
			json->open_arrays--;
		else if (c != ',' && !is_layout(c))
			return c;
	}
}

bool json_file_begin(struct json_file *json)
{
	int c = skip_between_objects(json);

	if (c != EOF) {
		ungetc(c, json->file);
		json->column--;
	}
	return c == '{' || c == EOF;
}

static void add_byte(struct json_file *json, struct object_text *object, int c)
{
	if (!object->in_string && is_layout(c))
		return;

	if (object->in_string) {
		/* A string cannot hold a line end, so the line was cut off there. */
		object->in_string = c != '\n' && (c != '"' || object->escaped);
		object->escaped = c == '\\' && !object->escaped;
	} else {
		object->in_string = c == '"';
		object->depth += (c == '{') - (c == '}');
		object->values += c == '{' || c == '[' || c == ',';
	}
	json->size++;
	if (object->values <= MAX_VALUES)
		g_string_append_c(object->text, (char)c);
}

/*
 * Reads on from an object's first brace. Returns false if the file ends first. A report that
 * starts no further right than that brace means that the object was cut off: it is read instead.
 */
static bool read_object(struct json_file *json, struct object_text *object)
{
	uint64_t brace_line = 0;
	size_t brace = 0;

	for (int c = '{'; c != EOF; c = next_byte(json)) {
		if (c == '{' && !object->in_string && json->column <= object->column) {
			brace = object->text->len;
			brace_line = json->line + 1;
		}
		add_byte(json, object, c);
		if (!object->depth)
			return true;
		if (brace && object->text->len == brace + strlen(REPORT_START) &&
		    g_str_equal(object->text->str + brace, REPORT_START)) {
			json_file_reject(json, "the object is cut off");
			json->object_line = brace_line;
			g_string_assign(object->text, REPORT_START);
			object->depth = 1;
			object->values = 1;
			brace = 0;
		}
	}
	return false;
}

static struct json_object *parse_object(struct json_file *json)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct object_text object = { .text = text, .column = json->column };
	enum json_tokener_error error;
	struct json_object *parsed;

	if (!read_object(json, &object)) {
		json_file_reject(json, "the object is cut off");
		json->open_arrays = 0;
		return NULL;
	}
	if (object.values > MAX_VALUES) {
		json_file_reject(json, "the object has more than " G_STRINGIFY(MAX_VALUES) " values");
		return NULL;
	}
	parsed = json_tokener_parse_verbose(text->str, &error);
	if (!parsed) {
		g_autofree char *cause = g_strconcat("the object is not valid JSON: ",
						     json_tokener_error_desc(error), NULL);

		json_file_reject(json, cause);
	}
	return parsed;
}

struct json_object *json_file_next(struct json_file *json)
{
	struct json_object *object = NULL;
	int c;

	while (!object && (c = skip_between_objects(json)) != EOF) {
		json->object_line = json->line + 1;
		if (c == '{') {
			object = parse_object(json);
		} else {
			json_file_reject(json, "not a line of ksan-symbolize --json");
			skip_line(json);
		}
	}
	if (!object && json->open_arrays && !json->ended)
		complain("%s: cut off before the \"]\" of its array", json->path);
	return object;
}
