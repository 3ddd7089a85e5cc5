// SPDX-License-Identifier: GPL-2.0
/* Reads text files, whichever line ends and byte-order marks an editor gave them. */

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "message.h"
#include "textfile.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

/* Every line needs an allocation, so the size limit alone does not bound the memory. */
#define MAX_LINES 8000000

static bool read_whole(const char *path, size_t max_mib, GString *text)
{
	FILE *file = fopen(path, "re");
	char block[BUFSIZ];
	size_t size = 0;
	bool read;

	while (file && text->len <= max_mib << 20 && (size = fread(block, 1, sizeof(block), file)) &&
	       !memchr(block, '\0', size))
		g_string_append_len(text, block, (gssize)size);

	read = file && !ferror(file);
	if (!read)
		complain("%s: %s", path, g_strerror(errno));
	else if (text->len > max_mib << 20)
		complain("%s: refused: it is larger than %zu MiB", path, max_mib);
	else if (size)
		complain("%s: not UTF-8 text; if it is UTF-16, convert it with iconv -f UTF-16 -t UTF-8",
			 path);
	if (file)
		fclose(file);
	return read && !size;
}

static char *clean_line(const char *start, size_t length)
{
	char *line = g_malloc(length + 1), *end = line;

	for (const char *next = start; next < start + length;) {
		if (!strncmp(next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK))) {
			next += strlen(BYTE_ORDER_MARK);
		} else if (!strncmp(next, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE))) {
			next += strlen(NO_BREAK_SPACE);
			*end++ = ' ';
		} else {
			*end++ = *next++;
		}
	}
	*end = '\0';
	g_strstrip(line);
	return line;
}

char **read_lines(const char *path, size_t max_mib)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

	if (!read_whole(path, max_mib, text))
		return NULL;

	for (const char *next = text->str; *next;) {
		size_t length = strcspn(next, "\r\n");

		if (lines->len == MAX_LINES) {
			complain("%s: refused: it has more than %d lines", path, MAX_LINES);
			return NULL;
		}
		g_ptr_array_add(lines, clean_line(next, length));
		next += length;
		next += *next == '\r';
		next += *next == '\n';
	}
	g_ptr_array_add(lines, NULL);
	return (char **)g_ptr_array_free(g_steal_pointer(&lines), FALSE);
}
