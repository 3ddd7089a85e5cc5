// SPDX-License-Identifier: GPL-2.0
/* Links a module as the loader would, so that its code and tables read like a kernel's. */

#include "arch.h"
#include "binary.h"
#include "layout.h"
#include "link.h"
#include "ranges.h"

#define GAP 4096

static struct section *section_number(const struct binary *binary, uint64_t index)
{
	if (index >= binary->sections->len)
		return NULL;
	return &g_array_index(binary->sections, struct section, index);
}

uint64_t link_sections(Elf *elf, struct binary *binary)
{
	struct layout layout;
	Elf_Scn *scn;
	uint64_t next;

	/* layout_part() identifies sections by address, so give each its index as one. */
	for (scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		GElf_Shdr header;

		if (!gelf_getshdr(scn, &header))
			continue;
		header.sh_addr = elf_ndxscn(scn);
		gelf_update_shdr(scn, &header);
	}
	layout = layout_part(elf, PART_CORE);
	binary->text = arch_module_address;
	next = arch_module_address + layout.size + GAP;
	for (unsigned int i = 0; i < binary->sections->len; i++) {
		section_number(binary, i)->address = next;
		next += section_number(binary, i)->size + GAP;
	}
	for (unsigned int i = 0; i < layout.sections->len; i++) {
		const struct range *range = &g_array_index(layout.sections, struct range, i);

		section_number(binary, range->item)->address = arch_module_address + range->start;
	}
	g_array_unref(layout.sections);
	return layout.size;
}

uint64_t link_symbol(const struct binary *binary, const GElf_Sym *symbol, unsigned int index)
{
	const struct section *section = section_number(binary, symbol->st_shndx);

	if (symbol->st_shndx == SHN_UNDEF)
		return arch_undefined_address + (uint64_t)index * GAP;
	return symbol->st_value + (section ? section->address : 0);
}

static void apply(struct binary *binary, const struct section *section, const GElf_Rela *entry)
{
	unsigned int type = GELF_R_TYPE(entry->r_info), index = GELF_R_SYM(entry->r_info);
	size_t width = arch_relocation_size(type);
	uint64_t place = section->address + entry->r_offset, value;

	if (!width || index >= binary->symbols->len || section->size < width ||
	    entry->r_offset > section->size - width)
		return;
	value = g_array_index(binary->symbols, struct symbol, index).address + entry->r_addend;
	arch_relocate(type, section->bytes + entry->r_offset, place, value);
	if (section->flags & SHF_EXECINSTR)
		ranges_add(binary->relocated, place - binary->text, place - binary->text + width, 0);
}

void link_relocate(Elf *elf, struct binary *binary)
{
	Elf_Scn *scn;

	for (scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
		const struct section *section;
		GElf_Shdr header;
		GElf_Rela entry;
		Elf_Data *data;

		if (!gelf_getshdr(scn, &header) || header.sh_type != SHT_RELA)
			continue;
		section = section_number(binary, header.sh_info);
		if (!section || !section->bytes)
			continue;
		data = elf_getdata(scn, NULL);
		for (int i = 0; gelf_getrela(data, i, &entry); i++)
			apply(binary, section, &entry);
	}
}
