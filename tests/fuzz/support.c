// SPDX-License-Identifier: GPL-2.0
/* What the fuzzers share. */

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include <glib.h>

#include "fuzz.h"
#include "locate.h"
#include "symbolize.h"

static struct locator *locator;

/*
 * Replace GLib's interning functions, which abandon their table as it grows. ASan would
 * call that a leak.
 */
const char *g_intern_string(const char *string)
{
	static GStringChunk *chunk;

	if (!chunk)
		chunk = g_string_chunk_new(BUFSIZ);
	return string ? g_string_chunk_insert_const(chunk, string) : NULL;
}

const char *g_intern_static_string(const char *string)
{
	return g_intern_string(string);
}

const char *as_file(const uint8_t *data, size_t size)
{
	static char path[32];
	static int fd = -1;

	if (fd < 0) {
		fd = memfd_create("input", MFD_CLOEXEC);
		snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
		g_set_prgname("fuzz");
	}
	if (ftruncate(fd, 0) || pwrite(fd, data, size, 0) != (ssize_t)size)
		g_error("cannot write the input");
	return path;
}

struct symbolizer *imageless_symbolizer(void)
{
	struct symbolizer *symbolizer;

	locator = locator_new(NULL, NULL);
	symbolizer = symbolizer_new(locator, NULL);
	symbolizer_skip_kernel(symbolizer);
	return symbolizer;
}

void imageless_symbolizer_free(struct symbolizer *symbolizer)
{
	symbolizer_free(symbolizer);
	locator_free(locator);
}
