/* SPDX-License-Identifier: GPL-2.0 */
/* Reads and classifies the lines of a raw file or a kernel log. */
#ifndef KSAN_LINE_H
#define KSAN_LINE_H

#include <stdbool.h>
#include <stdio.h>

#define LINE_MAX_BYTES 4096

enum keyword {
	KEYWORD_HEADER,
	KEYWORD_LOST,
	KEYWORD_REPORT,
	KEYWORD_IMAGE,
	KEYWORD_ACCESS,
	KEYWORD_LOCK,
	KEYWORD_ORIGIN,
	KEYWORD_SLEEP,
	KEYWORD_OBJECT,
	KEYWORD_FRAME,
	KEYWORD_END,
	KEYWORD_INIT,
	KEYWORD_BLOCKS,
	KEYWORD_THREAD,
	KEYWORD_ENTRY,
	KEYWORD_EVENT,
	KEYWORD_BLOCK,
	KEYWORD_CALL,
	KEYWORD_SITE,
	KEYWORD_COUNT,
};

enum line_kind {
	LINE_FOREIGN,		/* blank, or another program's */
	LINE_KEYWORD,
	LINE_COMMENT,
	LINE_BROKEN_HEADER,	/* a header's fields without its keyword */
	LINE_CUT,		/* the input ends within a keyword */
	LINE_TOO_LONG,
	LINE_ENDLESS,		/* so long that the input cannot be text */
	LINE_UTF16,
};

struct line {
	enum line_kind kind;
	enum keyword keyword;
	bool tagged;		/* has the kernel log's "ksan: " */
	size_t size;		/* in the file, with its end */
	char *rest;		/* what follows the keyword or the "#" */
	char text[LINE_MAX_BYTES + 1];
};

/* Returns false at the end of @file, or on an error. */
bool line_read(struct line *line, FILE *file);
const char *keyword_name(enum keyword keyword);

#endif
