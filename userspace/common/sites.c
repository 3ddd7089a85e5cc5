// SPDX-License-Identifier: GPL-2.0
/* Finds a module's instrumented accesses by its relocations against ksan's hook. */

#include "layout.h"
#include "machine.h"
#include "object.h"
#include "ranges.h"
#include "sites.h"

#define ACCESS_HOOK "__kcsan_check_access"

static void add_calls(GArray *sites, Elf *raw, Elf_Scn *scn, const GElf_Shdr *header,
		      uint64_t start)
{
	Elf_Scn *table = elf_getscn(raw, header->sh_link);
	Elf_Data *relocations = elf_getdata(scn, NULL), *symbols = elf_getdata(table, NULL);
	GElf_Shdr table_header;
	GElf_Rela rela;
	GElf_Sym symbol;

	if (!gelf_getshdr(table, &table_header))
		return;
	for (int i = 0; gelf_getrela(relocations, i, &rela); i++) {
		uint64_t after = start + rela.r_offset + target_machine.call_return_offset;

		if (gelf_getsym(symbols, (int)GELF_R_SYM(rela.r_info), &symbol) &&
		    !g_strcmp0(elf_strptr(raw, table_header.sh_link, symbol.st_name), ACCESS_HOOK))
			g_array_append_val(sites, after);
	}
}

GArray *module_sites(struct object *object, enum part part)
{
	g_autoptr(GArray) sections = layout_part(object_elf(object), part).sections;
	Elf *elf = object_elf(object), *raw = object_raw_elf(object);
	GArray *sites = g_array_new(FALSE, FALSE, sizeof(uint64_t));

	for (Elf_Scn *scn = elf_nextscn(raw, NULL); scn; scn = elf_nextscn(raw, scn)) {
		GElf_Shdr header, target;

		if (!gelf_getshdr(scn, &header) || header.sh_type != SHT_RELA ||
		    !gelf_getshdr(elf_getscn(elf, header.sh_info), &target) ||
		    !(target.sh_flags & SHF_EXECINSTR))
			continue;
		for (unsigned int i = 0; i < sections->len; i++) {
			const struct range *section = &g_array_index(sections, struct range, i);

			if (section->item == target.sh_addr)
				add_calls(sites, raw, scn, &header, section->start);
		}
	}
	return sites;
}
