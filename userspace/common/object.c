// SPDX-License-Identifier: GPL-2.0
/* One ELF file, with its symbols and DWARF read on first use. */

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>

#include "debuginfo.h"
#include "object.h"
#include "symtab.h"

struct object {
	char *path;
	const char *build_id;
	Dwfl *dwfl;
	Dwfl_Module *module;
	Elf *raw;
	int raw_fd;
	struct symtab *symtab;
	struct debuginfo *debuginfo;
};

/*
 * A separate debug file has the section headers and symbols too, so it is opened
 * as an object of its own. libdwfl's search is left out: locate.c does that.
 */
static int find_no_debuginfo(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
			     const char *file, const char *link, GElf_Word crc, char **found)
{
	return -1;
}

static const Dwfl_Callbacks callbacks = {
	.find_debuginfo = find_no_debuginfo,
	.section_address = dwfl_offline_section_address,
};

/* libdw reads gzip and xz itself, but Debian 12's is built without zstd. */
static int expand_zstd(int in, const char **error)
{
	static const char * const argv[] = { "zstd", "-dcq", NULL };
	int out = memfd_create("module", MFD_CLOEXEC);
	int status = -1;
	GPid child;

	if (out < 0) {
		*error = g_strerror(errno);
		return -1;
	}
	if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL,
				    G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
				    G_SPAWN_STDERR_TO_DEV_NULL,
				    NULL, NULL, &child, in, out, -1, NULL))
		*error = "the zstd program is needed for it; install zstd";
	else if (waitpid(child, &status, 0) < 0 || status)
		*error = "zstd cannot decompress it";
	else
		return out;
	close(out);
	return -1;
}

static int open_file(const char *path, bool decompress, const char **error)
{
	/* A FIFO in a searched directory must not hold the search up. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct stat status;
	int expanded = -1;

	if (fd < 0) {
		*error = g_strerror(errno);
		return -1;
	}
	if (fstat(fd, &status) || !S_ISREG(status.st_mode))
		*error = "not a regular file";
	else if (decompress && g_str_has_suffix(path, ".zst"))
		expanded = expand_zstd(fd, error);
	else
		return fd;
	close(fd);
	return expanded;
}

const char *build_id_text(const unsigned char *bytes, ssize_t length)
{
	g_autoptr(GString) hex = g_string_new(NULL);

	for (ssize_t i = 0; i < length; i++)
		g_string_append_printf(hex, "%02x", bytes[i]);
	return length > 0 ? g_intern_string(hex->str) : NULL;
}

const char *object_peek_build_id(const char *path, bool decompress)
{
	const char *error, *build_id = NULL;
	int fd = open_file(path, decompress, &error);
	Elf *elf;

	if (fd < 0)
		return NULL;
	elf_version(EV_CURRENT);
	elf = decompress ? dwelf_elf_begin(fd) : elf_begin(fd, ELF_C_READ_MMAP, NULL);
	if (elf_kind(elf) == ELF_K_ELF) {
		const void *bytes = NULL;
		ssize_t length = dwelf_elf_gnu_build_id(elf, &bytes);

		build_id = build_id_text(bytes, length);
	}
	elf_end(elf);
	close(fd);
	return build_id;
}

struct object *object_open(const char *path, const char **error)
{
	int fd = open_file(path, true, error);
	const unsigned char *bytes = NULL;
	struct object *object;
	GElf_Addr address;
	int length;

	if (fd < 0)
		return NULL;
	object = g_new0(struct object, 1);
	object->path = g_strdup(path);
	object->dwfl = dwfl_begin(&callbacks);
	object->module = dwfl_report_offline(object->dwfl, "", path, fd);
	if (!object->module) {
		*error = g_intern_string(dwfl_errmsg(-1));
		close(fd);
		object_free(object);
		return NULL;
	}
	dwfl_report_end(object->dwfl, NULL, NULL);
	length = dwfl_module_build_id(object->module, &bytes, &address);
	object->build_id = build_id_text(bytes, length);
	return object;
}

void object_free(void *data)
{
	struct object *object = data;

	if (!object)
		return;
	debuginfo_free(object->debuginfo);
	symtab_free(object->symtab);
	dwfl_end(object->dwfl);
	if (object->raw) {
		elf_end(object->raw);
		close(object->raw_fd);
	}
	g_free(object->path);
	g_free(object);
}

const char *object_path(const struct object *object)
{
	return object->path;
}

const char *object_build_id(const struct object *object)
{
	return object->build_id;
}

Elf *object_elf(struct object *object)
{
	GElf_Addr bias;

	return dwfl_module_getelf(object->module, &bias);
}

Elf *object_raw_elf(struct object *object)
{
	const char *error;

	if (object->raw)
		return object->raw;
	object->raw_fd = open_file(object->path, true, &error);
	if (object->raw_fd < 0)
		return NULL;
	object->raw = dwelf_elf_begin(object->raw_fd);
	if (!object->raw)
		close(object->raw_fd);
	return object->raw;
}

const char *object_debuglink(struct object *object)
{
	GElf_Word crc;

	return dwelf_elf_gnu_debuglink(object_elf(object), &crc);
}

Dwarf *object_dwarf(struct object *object)
{
	Dwarf_Addr bias;

	return dwfl_module_getdwarf(object->module, &bias);
}

bool object_has_dwarf(struct object *object)
{
	Dwarf *dwarf = object_dwarf(object);
	Dwarf_CU *first;

	return dwarf && !dwarf_get_units(dwarf, NULL, &first, NULL, NULL, NULL, NULL);
}

static void add_symbol(struct object *object, int index)
{
	const char *name;
	GElf_Addr address;
	GElf_Word section;
	GElf_Shdr header;
	Dwarf_Addr bias;
	GElf_Sym symbol;
	Elf *elf;
	int type;

	name = dwfl_module_getsym_info(object->module, index, &symbol, &address, &section, &elf,
				       &bias);
	if (!name || !*name || *name == '.' || *name == '$')
		return;
	type = GELF_ST_TYPE(symbol.st_info);
	if (type != STT_FUNC && type != STT_NOTYPE)
		return;
	if (!gelf_getshdr(elf_getscn(elf, section), &header) || !(header.sh_flags & SHF_EXECINSTR))
		return;
	address -= bias;
	if (address - header.sh_addr >= header.sh_size)
		return;
	symtab_add(object->symtab, name, address,
		   symbol.st_size ? address + symbol.st_size : header.sh_addr + header.sh_size,
		   symbol.st_size);
}

static const struct symtab *object_symtab(struct object *object)
{
	if (!object->symtab) {
		int count = dwfl_module_getsymtab(object->module);

		object->symtab = symtab_new();
		for (int i = 1; i < count; i++)
			add_symbol(object, i);
		symtab_finish(object->symtab);
	}
	return object->symtab;
}

bool object_has_symbols(struct object *object)
{
	return !symtab_is_empty(object_symtab(object));
}

struct debuginfo *object_debuginfo(struct object *object)
{
	if (!object->debuginfo && object_has_dwarf(object))
		object->debuginfo = debuginfo_new(object_dwarf(object));
	return object->debuginfo;
}

void object_describe(struct object *object, uint64_t address, struct place *place)
{
	place->object = object;
	place->address = address;
	symtab_describe(object_symtab(object), address, place);
	if (object_debuginfo(object))
		debuginfo_describe(object->debuginfo, address, place);
}
