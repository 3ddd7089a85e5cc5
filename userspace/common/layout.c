// SPDX-License-Identifier: GPL-2.0
/* The module loader's placement of code, worked out again from the file. */

#include <string.h>

#include "layout.h"
#include "machine.h"
#include "ranges.h"

static uint64_t align_up(uint64_t value, uint64_t alignment)
{
	return alignment ? (value + alignment - 1) & ~(alignment - 1) : value;
}

static const char *section_name(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
	size_t names;

	if (!gelf_getshdr(section, header) || elf_getshdrstrndx(elf, &names))
		return NULL;
	return elf_strptr(elf, names, header->sh_name);
}

static bool modinfo_holds(Elf *elf, const char *text)
{
	for (Elf_Scn *scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		GElf_Shdr header;
		Elf_Data *data;

		if (g_strcmp0(section_name(elf, scn, &header), ".modinfo") != 0)
			continue;
		data = elf_getdata(scn, NULL);
		return data && data->d_buf && memmem(data->d_buf, data->d_size, text, strlen(text));
	}
	return false;
}

struct layout layout_part(Elf *elf, enum part part)
{
	/* A kernel that cannot unload modules frees their exit code with the init code. */
	bool exit_is_init = modinfo_holds(elf, "vermagic=") && !modinfo_holds(elf, " mod_unload");
	struct layout layout = { .sections = ranges_new() };

	for (Elf_Scn *scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		GElf_Shdr header;
		const char *name = section_name(elf, scn, &header);
		uint64_t start;
		bool init;

		if (!name || !(header.sh_flags & SHF_ALLOC) || !(header.sh_flags & SHF_EXECINSTR))
			continue;
		init = g_str_has_prefix(name, ".init") ||
		       (exit_is_init && g_str_has_prefix(name, ".exit"));
		if (init != (part == PART_INIT))
			continue;
		start = align_up(layout.size, header.sh_addralign);
		layout.size = start + header.sh_size;
		ranges_add(layout.sections, start, layout.size, header.sh_addr);
	}
	return layout;
}

bool layout_fits(const struct layout *layout, uint64_t reported)
{
	return layout->size <= reported && reported <= align_up(layout->size, target_machine.page_size);
}
