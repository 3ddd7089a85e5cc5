// SPDX-License-Identifier: GPL-2.0
/* Finds ksan's lines in a saved file or among the other lines of a log. */

#include <string.h>

#include <glib.h>

#include "line.h"

#define ENDLESS_BYTES (1 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static const char * const keywords[KEYWORD_COUNT] = {
	[KEYWORD_HEADER] = "ksan-reports",
	[KEYWORD_LOST] = "lost",
	[KEYWORD_REPORT] = "report",
	[KEYWORD_IMAGE] = "image",
	[KEYWORD_ACCESS] = "access",
	[KEYWORD_LOCK] = "lock",
	[KEYWORD_ORIGIN] = "origin",
	[KEYWORD_SLEEP] = "sleep",
	[KEYWORD_OBJECT] = "object",
	[KEYWORD_FRAME] = "frame",
	[KEYWORD_END] = "end",
	[KEYWORD_INIT] = "init",
	[KEYWORD_BLOCKS] = "blocks",
	[KEYWORD_THREAD] = "thread",
	[KEYWORD_ENTRY] = "entry",
	[KEYWORD_EVENT] = "event",
	[KEYWORD_BLOCK] = "block",
	[KEYWORD_CALL] = "call",
	[KEYWORD_SITE] = "site",
};

const char *keyword_name(enum keyword keyword)
{
	return keywords[keyword];
}

static bool is_no_break_space(const char *text)
{
	return text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1];
}

/* Drops what editors and terminals add, and leaves one space between words. */
static void clean(char *text, size_t length)
{
	const char *in = text, *end = text + length;
	char *out = text;

	while (in < end) {
		if (*in == BYTE_ORDER_MARK[0] && g_str_has_prefix(in, BYTE_ORDER_MARK)) {
			in += strlen(BYTE_ORDER_MARK);
		} else if (in[0] == '\033' && in[1] == '[') {
			in += 2 + strspn(in + 2, "0123456789;?");
			in += g_ascii_isalpha(*in);
		} else if (!*in || g_ascii_isspace(*in) || is_no_break_space(in)) {
			in += is_no_break_space(in) ? strlen(NO_BREAK_SPACE) : 1;
			if (out > text && out[-1] != ' ')
				*out++ = ' ';
		} else {
			*out++ = *in++;
		}
	}
	if (out > text && out[-1] == ' ')
		out--;
	*out = '\0';
}

/* Returns what follows @word, if @text starts with it. */
static char *after_word(char *text, const char *word)
{
	size_t length = strlen(word);

	if (g_ascii_strncasecmp(text, word, length) != 0)
		return NULL;
	if (text[length] == ' ')
		return text + length + 1;
	return text[length] ? NULL : text + length;
}

static bool starts_with_argument(const char *text)
{
	return g_ascii_isdigit(*text) || text[strcspn(text, " =")] == '=';
}

static bool only_arguments(const char *text)
{
	while (starts_with_argument(text)) {
		text = strchr(text, ' ');
		if (!text)
			return true;
		text++;
	}
	return false;
}

/*
 * The keywords are everyday words, as in "end trace". Behind a prefix that does
 * not name ksan, the whole rest of the line has to look like ours.
 */
static bool match(struct line *line, char *text, bool doubtful)
{
	for (enum keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++) {
		char *rest = after_word(text, keywords[keyword]);

		if (!rest)
			continue;
		if (doubtful ? !only_arguments(rest) : *rest && !starts_with_argument(rest))
			return false;

		/* Do not mistake shell commands such as "sleep 1" and "init 3" for ksan's lines. */
		if ((keyword == KEYWORD_SLEEP || keyword == KEYWORD_INIT) && g_ascii_isdigit(*rest))
			return false;
		line->kind = LINE_KEYWORD;
		line->keyword = keyword;
		line->rest = rest;
		return true;
	}
	return false;
}

static bool match_comment(struct line *line, char *text)
{
	line->rest = after_word(text, "#");
	if (line->rest)
		line->kind = LINE_COMMENT;
	return line->rest;
}

/*
 * A header is recognised anywhere in a line, because cat(1) joins it to the last line of a
 * file that was cut off. Missing it would attribute its reports to the previous kernel.
 */
static bool match_header(struct line *line)
{
	char *header = strcasestr(line->text, "ksan-reports version=");
	const char *tag = strcasestr(line->text, "ksan: ksan-reports ");

	line->tagged = tag;
	return header && match(line, header, false);
}

static bool has_header_fields(const char *text)
{
	return strcasestr(text, " offset=0x") &&
	       (strcasestr(text, " release=") || strcasestr(text, " session="));
}

static bool is_cut_keyword(const char *text)
{
	for (enum keyword keyword = 0; *text && keyword < KEYWORD_COUNT; keyword++) {
		if (!g_ascii_strncasecmp(text, keywords[keyword], strlen(text)))
			return true;
	}
	return false;
}

static bool ends_prefix(const char *text, const char *at)
{
	return at == text || (at - text >= 2 && at[-1] == ' ' && strchr("]:", at[-2]));
}

static void classify(struct line *line, bool ended)
{
	char *text = line->text;
	char *start = text;

	line->kind = LINE_FOREIGN;
	if (match_header(line))
		return;
	for (char *at = text; *at; at++) {
		char *behind_tag;

		if (at > text && !strchr(" ]>;", at[-1]))
			continue;
		behind_tag = after_word(at, "ksan:");
		if (behind_tag) {
			line->tagged = true;
			start = behind_tag;
			if (match_comment(line, start) || match(line, start, false))
				return;
			break;
		}
		if (ends_prefix(text, at) && match_comment(line, at))
			return;
		if (match(line, at, at > text))
			return;
	}
	if (has_header_fields(text))
		line->kind = LINE_BROKEN_HEADER;
	else if (!ended && is_cut_keyword(start))
		line->kind = LINE_CUT;
}

/* A run of CRs, with or without an LF, is one line end: each terminal on the way adds a CR. */
static int next_byte(FILE *file)
{
	int c = getc_unlocked(file);

	if (c != '\r')
		return c;
	while (c == '\r')
		c = getc_unlocked(file);
	if (c != '\n')
		ungetc(c, file);
	return '\n';
}

bool line_read(struct line *line, FILE *file)
{
	size_t length = 0;
	int c;

	line->tagged = false;
	line->size = 1;
	for (c = next_byte(file); c != EOF && c != '\n'; c = next_byte(file)) {
		if (length < LINE_MAX_BYTES)
			line->text[length] = (char)c;
		if (++length > ENDLESS_BYTES) {
			line->kind = LINE_ENDLESS;
			return true;
		}
	}
	if (c == EOF && !length)
		return false;
	line->size += length;
	if (length > LINE_MAX_BYTES) {
		line->kind = LINE_TOO_LONG;
		return true;
	}
	line->text[length] = '\0';
	if (g_str_has_prefix(line->text, "\xff\xfe") || g_str_has_prefix(line->text, "\xfe\xff")) {
		line->kind = LINE_UTF16;
		return true;
	}
	clean(line->text, length);
	classify(line, c == '\n');
	return true;
}
