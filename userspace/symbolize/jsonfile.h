/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the objects of a JSON file one at a time, however they are laid out. */
#ifndef KSAN_JSONFILE_H
#define KSAN_JSONFILE_H

#include "jsonkit.h"

struct json_file {
	FILE *file;
	const char *path;
	uint64_t line;			/* how many line ends have been read */
	uint64_t object_line;		/* where the latest object starts, from 1 */

	/* private: */
	uint64_t column;
	uint64_t bytes;
	uint64_t size;			/* the bytes that are not layout */
	uint64_t lines;			/* with each object on one */
	uint64_t open_arrays;
	unsigned int problems;
	bool after_return;
	bool ended;
};

/*
 * Reads up to the first object. Returns false if something else comes first, such as the
 * "[    1.5]" of a kernel log; the stream is then at the first byte that cannot be JSON.
 * An empty file is JSON, because --json prints nothing for a run without reports.
 */
bool json_file_begin(struct json_file *json);

/*
 * Returns the next object, for json_object_put(), or NULL at the end. Objects may follow
 * each other or be in arrays. What cannot be read is complained of, and skipped.
 */
struct json_object *json_file_next(struct json_file *json);

/* Complains that the latest object is left out. */
void json_file_reject(struct json_file *json, const char *cause);

#endif
