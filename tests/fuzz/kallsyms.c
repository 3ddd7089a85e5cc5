// SPDX-License-Identifier: GPL-2.0
/* The symbol lists of --kallsyms. */

#include "fuzz.h"
#include "kallsyms.h"
#include "symtab.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct symtab *symtab = kallsyms_read(as_file(data, size));

	if (symtab)
		symtab_free(symtab);
	return 0;
}
