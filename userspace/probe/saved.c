// SPDX-License-Identifier: GPL-2.0
/* Converts lists to and from the bytes that ksan.ko reads. */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "message.h"
#include "pick.h"
#include "saved.h"

/* No list can be larger than the highest value of ksan.ko's probe_mb parameter. */
#define MAX_LIST_BYTES (1UL << 30)

static void append(GByteArray *list, GArray *part)
{
	if (part->len)
		g_byte_array_append(list, (const uint8_t *)part->data,
				    part->len * g_array_get_element_size(part));
}

GByteArray *list_encode(const struct binary *binary, const struct choice *choice)
{
	struct ksan_list_header header = {
		.magic = KSAN_LIST_MAGIC,
		.build_id_size = strlen(binary->build_id) / 2,
		.nr_sites = choice->sites->len,
		.nr_accesses = choice->accesses->len,
		.nr_annotations = choice->annotations->len,
	};
	GByteArray *list;

	if (header.build_id_size > sizeof(header.build_id) ||
	    g_strlcpy(header.module, binary->module ?: "", sizeof(header.module)) >=
	    sizeof(header.module)) {
		complain("%s: its name or build ID is longer than the kernel allows; build it with kbuild",
			 binary->path);
		return NULL;
	}
	for (size_t i = 0; i < header.build_id_size; i++)
		header.build_id[i] = g_ascii_xdigit_value(binary->build_id[2 * i]) << 4 |
				     g_ascii_xdigit_value(binary->build_id[2 * i + 1]);
	list = g_byte_array_new();
	g_byte_array_append(list, (const uint8_t *)&header, sizeof(header));
	append(list, choice->sites);
	append(list, choice->accesses);
	append(list, choice->annotations);
	return list;
}

/* Returns the size of the list that @header starts, or 0 if the header is invalid. */
static size_t size_of(const struct ksan_list_header *header)
{
	if (header->magic != KSAN_LIST_MAGIC || header->module[sizeof(header->module) - 1] ||
	    header->build_id_size > sizeof(header->build_id))
		return 0;
	return sizeof(*header) + header->nr_sites * sizeof(struct ksan_list_site) +
	       header->nr_accesses * sizeof(uint32_t) +
	       header->nr_annotations * sizeof(struct ksan_list_annotation);
}

/* Refuses a short list, because ksan.ko would wait for the rest and report no error. */
static bool read_whole(FILE *file, GByteArray *list)
{
	struct ksan_list_header header;
	size_t size = fread(&header, sizeof(header), 1, file) ? size_of(&header) : 0, done;
	uint8_t block[BUFSIZ];

	if (!size || size > MAX_LIST_BYTES)
		return false;
	g_byte_array_append(list, (const uint8_t *)&header, sizeof(header));
	while (list->len <= size && (done = fread(block, 1, sizeof(block), file)))
		g_byte_array_append(list, block, done);
	return list->len == size;
}

GByteArray *list_read(const char *path)
{
	g_autoptr(GByteArray) list = g_byte_array_new();
	FILE *file = fopen(path, "re");
	bool whole = file && read_whole(file, list);

	if (!file || ferror(file))
		complain("%s: %s; --load takes a file that -o wrote", path, g_strerror(errno));
	else if (!whole)
		complain("%s: not a whole list of sites of at most 1 GiB; make one with this ksan-probe's -o",
			 path);
	if (file)
		fclose(file);
	return whole ? g_steal_pointer(&list) : NULL;
}

int list_write(const GByteArray *list, int fd)
{
	for (size_t done = 0; done < list->len;) {
		ssize_t written = write(fd, list->data + done, list->len - done);

		if (written <= 0)
			return written ? errno : EIO;
		done += written;
	}
	return 0;
}

bool list_save(const GByteArray *list, const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	int error = fd < 0 ? errno : list_write(list, fd);

	if (fd >= 0 && close(fd) && !error)
		error = errno;
	if (error)
		complain("%s: cannot be written: %s; give -o another file", path, g_strerror(error));
	return !error;
}
