// SPDX-License-Identifier: GPL-2.0
/* The tables, source files and functions of an x86 kernel that need special treatment. */

#include "../arch.h"

const struct table_format arch_patch_tables[] = {
	{ .section = ".static_call_sites", .bounds = "_static_call_sites", .stride = 8 },
	{ .section = ".smp_locks", .stride = 4 },
	{ .section = ".parainstructions", .stride = 16, .absolute = true, .length_at = 9 },
	{}
};

const struct table_format arch_alternative_formats[] = {
	{ .stride = 14, .length_at = 12 },	/* since Linux 6.3 */
	{ .stride = 12, .length_at = 10 },
	{}
};

const char * const arch_marked_headers[] = {
	"arch/x86/include/asm/atomic*",
	"arch/x86/include/asm/barrier.h",
	"arch/x86/include/asm/*bitops.h",
	"arch/x86/include/asm/cmpxchg*",
	"arch/x86/include/asm/io.h",
	"arch/x86/include/asm/local.h",
	"arch/x86/include/asm/percpu.h",
	"arch/x86/include/asm/preempt.h",
	"arch/x86/include/asm/qspinlock*",
	"arch/x86/include/asm/special_insns.h",
	"arch/x86/include/asm/uaccess*",
	NULL
};

const char * const arch_call_thunks[] = { "__x86_indirect_*thunk_*", NULL };

const char * const arch_include_directories[] = {
	"arch/x86/include", "include", "arch/x86/include/uapi", "include/uapi", NULL
};

const char * const arch_handler_units[] = { "arch/x86/*", NULL };

const char * const arch_exact_assembly[] = {
	"*memcpy", "memcpy_*", "*memmove", "*memset", "memset_*", "clear_page_*", "copy_page*", NULL
};
