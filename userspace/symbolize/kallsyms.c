// SPDX-License-Identifier: GPL-2.0
/* The kernel's symbol list, for when there is no vmlinux. */

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "kallsyms.h"
#include "locate.h"
#include "message.h"

/* Room for the kernel's longest symbol with its address and module. */
#define ENTRY_BYTES 1024

/* The limit is ten times what a distribution's kernel has with all its modules. */
#define MAX_LINES 8000000

struct entry {
	uint64_t address;
	const char *name;	/* NULL if it is not the start of code */
};

/* Takes "ADDRESS TYPE NAME". A fourth word is the module that the symbol is in. */
static bool parse_entry(char *line, struct entry *entry)
{
	static const char * const ends[] = { "_etext", "_einittext", NULL };
	char *words[4], *state;

	for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
		words[i] = strtok_r(i ? NULL : line, " \t\r\n", &state);
	if (!words[2] || words[3] || words[1][1] ||
	    !g_ascii_string_to_unsigned(words[0], 16, 0, UINT64_MAX, &entry->address, NULL))
		return false;
	entry->name = NULL;
	if (strchr("tTwW", words[1][0]) && !g_strv_contains(ends, words[2]))
		entry->name = g_intern_string(words[2]);
	return true;
}

static struct symtab *to_symtab(const GArray *entries, uint64_t text)
{
	struct symtab *symtab = symtab_new();

	for (unsigned int i = 0; i < entries->len; i++) {
		const struct entry *entry = &g_array_index(entries, struct entry, i);

		if (entry->address >= text)
			symtab_add(symtab, entry->name, entry->address - text, UINT64_MAX, false);
	}
	symtab_finish(symtab);
	return symtab;
}

static struct symtab *load(const char *path, const char **error)
{
	g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
	FILE *file = fopen(path, "re");
	char line[ENTRY_BYTES];
	uint64_t text = UINT64_MAX;
	unsigned int lines = 0;
	struct entry entry;

	if (!file) {
		*error = g_strerror(errno);
		return NULL;
	}
	while (fgets(line, sizeof(line), file) && strchr(line, '\n') && ++lines <= MAX_LINES) {
		if (!parse_entry(line, &entry))
			continue;
		if (!g_strcmp0(entry.name, "_text") || !g_strcmp0(entry.name, "_stext"))
			text = MIN(text, entry.address);
		g_array_append_val(entries, entry);
	}
	fclose(file);
	if (lines > MAX_LINES)
		*error = "it has more than " G_STRINGIFY(MAX_LINES) " lines";
	else if (text == UINT64_MAX)
		*error = "it has no _text or _stext; give a whole /proc/kallsyms or System.map";
	else if (!text)
		*error = "its addresses are all zero; read /proc/kallsyms as root";
	else
		return to_symtab(entries, text);
	return NULL;
}

struct symtab *kallsyms_read(const char *path)
{
	const char *error = NULL;
	struct symtab *symtab = load(path, &error);

	if (!symtab)
		complain("%s: not usable as a symbol list: %s", path, error);
	return symtab;
}

static bool is_running(const char *build_id)
{
	struct {
		Elf64_Nhdr header;
		char owner[sizeof(ELF_NOTE_GNU)];
		unsigned char id[64];
	} note = { { sizeof(ELF_NOTE_GNU), strlen(build_id) / 2, NT_GNU_BUILD_ID }, ELF_NOTE_GNU, {} };
	g_autofree char *notes = NULL;
	size_t length;

	if (note.header.n_descsz > sizeof(note.id) ||
	    !g_file_get_contents("/sys/kernel/notes", &notes, &length, NULL))
		return false;
	for (size_t i = 0; i < note.header.n_descsz; i++)
		note.id[i] = g_ascii_xdigit_value(build_id[2 * i]) * 16 +
			     g_ascii_xdigit_value(build_id[2 * i + 1]);
	return memmem(notes, length, &note, sizeof(note) - sizeof(note.id) + note.header.n_descsz);
}

/*
 * Many builds share one release, and a System.map has no build ID. So check the build ID
 * of the kernel image that was installed with it.
 */
static struct symtab *load_system_map(const char *directory, const struct session *session)
{
	g_autofree char *map = g_strdup_printf("%s/System.map-%s", directory, session->release);
	g_autofree char *kernel = g_strdup_printf("%s/vmlinuz-%s", directory, session->release);
	const char *error;
	struct symtab *symtab = load(map, &error);

	if (symtab && object_peek_build_id(kernel, true) != session->build_id)
		g_clear_pointer(&symtab, symtab_free);
	return symtab;
}

struct symtab *kallsyms_find(const struct session *session)
{
	struct symtab *symtab = NULL;
	const char *error = NULL;
	char **search_path;

	if (!session->build_id)
		return NULL;
	if (is_running(session->build_id)) {
		symtab = load("/proc/kallsyms", &error);
		if (symtab)
			return symtab;
		inform("/proc/kallsyms: %s", error);
	}
	search_path = locate_search_path();
	for (char **path = search_path; *path && !symtab; path++)
		symtab = load_system_map(*path, session);
	g_strfreev(search_path);
	return symtab ?: load_system_map("/boot", session);
}
