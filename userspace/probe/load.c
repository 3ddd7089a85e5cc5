// SPDX-License-Identifier: GPL-2.0
/* Reads the sections and symbols of the file to probe, and finds its DWARF. */

#include <string.h>

#include "abi/probe_list.h"
#include "link.h"
#include "load.h"
#include "locate.h"
#include "machine.h"
#include "message.h"
#include "ranges.h"

#define BANNER "Linux version "

static struct section read_section(Elf *elf, Elf_Scn *scn)
{
	struct section section = {};
	GElf_Shdr header;
	Elf_Data *data;
	size_t names;

	if (!gelf_getshdr(scn, &header) || !(header.sh_flags & SHF_ALLOC) ||
	    elf_getshdrstrndx(elf, &names))
		return section;
	section.name = elf_strptr(elf, names, header.sh_name);
	section.address = header.sh_addr;
	section.size = header.sh_size;
	section.flags = header.sh_flags;
	data = elf_rawdata(scn, NULL);
	if (data && header.sh_type != SHT_NOBITS && data->d_size == section.size)
		section.bytes = data->d_buf;
	return section;
}

static void read_sections(struct binary *binary, Elf *elf)
{
	g_array_set_size(binary->sections, 1);
	for (Elf_Scn *scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		struct section section = read_section(elf, scn);

		g_array_append_val(binary->sections, section);
	}
}

static void read_symbols(struct binary *binary, Elf *elf)
{
	g_array_set_size(binary->symbols, 0);
	for (Elf_Scn *scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		GElf_Shdr header;
		Elf_Data *data;
		GElf_Sym entry;

		if (!gelf_getshdr(scn, &header) || header.sh_type != SHT_SYMTAB)
			continue;
		data = elf_getdata(scn, NULL);
		for (int i = 0; gelf_getsym(data, i, &entry); i++) {
			struct symbol symbol = {
				.name = elf_strptr(elf, header.sh_link, entry.st_name) ?: "",
				.address = entry.st_value,
				.size = entry.st_size,
				.type = GELF_ST_TYPE(entry.st_info),
			};

			if (binary->module)
				symbol.address = link_symbol(binary, &entry, i);
			g_array_append_val(binary->symbols, symbol);
		}
		return;
	}
}

/* The word after @key, where that starts one of the strings in a section. */
static const char *word_after(const struct section *section, const char *key)
{
	const char *text = section ? (const char *)section->bytes : NULL;
	size_t skip = strlen(key);

	for (size_t at = 0, length; text && at < section->size; at += length + 1) {
		length = strnlen(text + at, section->size - at);
		if (length > skip && !memcmp(text + at, key, skip) && text[at + skip] != '%') {
			g_autofree char *word = g_strndup(text + at + skip, length - skip);

			*strchrnul(word, ' ') = '\0';
			return g_intern_string(word);
		}
	}
	return NULL;
}

static void read_modinfo(struct binary *binary)
{
	const struct section *info = binary_section(binary, ".modinfo");

	binary->module = word_after(info, "name=");
	binary->depends = word_after(info, "depends=");
	binary->release = word_after(info, "vermagic=") ?: "";
}

static bool identify(struct binary *binary)
{
	Elf *elf = object_raw_elf(binary->object);
	GElf_Ehdr header;

	if (!gelf_getehdr(elf, &header) || header.e_machine != target_machine.elf_machine) {
		complain("%s: not for %s, the only architecture that ksan supports",
			 binary->path, target_machine.name);
		return false;
	}
	read_sections(binary, elf);
	if (header.e_type == ET_REL) {
		read_modinfo(binary);
		if (!binary->module) {
			complain("%s: has no module name; give the .ko itself, not an object or debug file",
				 binary->path);
			return false;
		}
	} else {
		binary->release = word_after(binary_section(binary, ".rodata"), BANNER) ?: "";
	}
	binary->build_id = object_build_id(binary->object);
	if (!binary->build_id)
		complain("%s: has no build ID to compare with the running code's; link it with --build-id",
			 binary->path);
	return binary->build_id;
}

static struct binary *binary_new(const char *path, struct object *object)
{
	struct binary *binary = g_new0(struct binary, 1);

	binary->path = path;
	binary->object = object;
	binary->locator = locator_new(NULL, NULL);
	binary->sections = g_array_new(FALSE, TRUE, sizeof(struct section));
	binary->symbols = g_array_new(FALSE, FALSE, sizeof(struct symbol));
	binary->relocated = ranges_new();
	binary->dwarf_ranges = ranges_new();
	return binary;
}

struct binary *binary_open(const char *path)
{
	struct binary *binary;
	struct object *object;
	const char *error;

	object = object_open(path, &error);
	if (!object) {
		complain("%s: cannot be read: %s; give a vmlinux or a .ko", path, error);
		return NULL;
	}
	binary = binary_new(path, object);
	if (identify(binary))
		return binary;
	binary_free(binary);
	return NULL;
}

static uint64_t load_module(struct binary *binary, struct object *debug)
{
	Elf *elf = object_raw_elf(binary->object), *placed = object_elf(debug);
	uint64_t size = link_sections(elf, binary);

	read_symbols(binary, elf);
	link_relocate(elf, binary);
	for (Elf_Scn *scn = elf_nextscn(placed, NULL); scn; scn = elf_nextscn(placed, scn)) {
		struct section theirs = read_section(placed, scn);
		const struct section *ours = theirs.name ? binary_section(binary, theirs.name) : NULL;

		if (ours && ours->address - binary->text < size)
			ranges_add(binary->dwarf_ranges, theirs.address, theirs.address + ours->size,
				   ours->address - binary->text);
	}
	ranges_sort(binary->dwarf_ranges);
	return size;
}

static uint64_t load_kernel(struct binary *binary, struct object *debug)
{
	uint64_t end;

	read_symbols(binary, object_raw_elf(debug));
	binary->text = binary_symbol(binary, "_text");
	end = binary_symbol(binary, "_etext");
	ranges_add(binary->dwarf_ranges, binary->text, end, 0);
	return binary->text ? end - binary->text : 0;
}

bool binary_load(struct binary *binary)
{
	struct object *debug = locate_dwarf(binary->locator, binary->object, binary->module,
					    binary->release);
	const struct section *code = binary_section(binary, ".text");
	uint64_t size;

	if (!debug) {
		complain("%s: has no DWARF, and no debug file with build ID %s was found; install the kernel's debug package, name its directory in KSAN_PATH, or build with CONFIG_DEBUG_INFO",
			 binary->path, binary->build_id);
		return false;
	}
	binary->dwarf = object_dwarf(debug);
	size = binary->module ? load_module(binary, debug) : load_kernel(binary, debug);
	if (!size || !code || (code->size && !code->bytes)) {
		complain("%s: holds no kernel code; give a vmlinux or a .ko", binary->path);
		return false;
	}
	if (size >= KSAN_LIST_MAX_TEXT) {
		complain("%s: has more code than the %u MiB that ksan can probe; make more of it modules",
			 binary->path, KSAN_LIST_MAX_TEXT >> 20);
		return false;
	}
	binary->text_size = size;
	return true;
}

struct binary *binary_try_module(const char *path)
{
	const char *error;
	struct object *object = object_open(path, &error);
	struct binary *binary = object ? binary_new(path, object) : NULL;
	struct object *debug = NULL;
	GElf_Ehdr header;
	uint64_t size;

	if (!binary)
		return NULL;
	if (gelf_getehdr(object_raw_elf(object), &header) && header.e_type == ET_REL &&
	    header.e_machine == target_machine.elf_machine) {
		read_sections(binary, object_raw_elf(object));
		read_modinfo(binary);
	}
	if (binary->module)
		debug = locate_dwarf(binary->locator, object, binary->module, binary->release);
	size = debug ? load_module(binary, debug) : 0;
	if (!size || size >= KSAN_LIST_MAX_TEXT) {
		binary_free(binary);
		return NULL;
	}
	binary->dwarf = object_dwarf(debug);
	binary->text_size = size;
	return binary;
}

void binary_free(struct binary *binary)
{
	g_array_unref(binary->dwarf_ranges);
	g_array_unref(binary->relocated);
	g_array_unref(binary->symbols);
	g_array_unref(binary->sections);
	locator_free(binary->locator);
	object_free(binary->object);
	g_free(binary);
}
