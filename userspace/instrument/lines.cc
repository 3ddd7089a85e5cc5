// SPDX-License-Identifier: GPL-2.0
/*
 * Gives each hook a line of its own function. An instruction with no row in the line table
 * has the line of whatever lies before it in its section. Hooks are in cold blocks, so that
 * is an unrelated block, or another function.
 */

#include "lines.hh"

#include "gcc.hh"

#include <rtl.h>
#include <memmodel.h>
#include <emit-rtl.h>

static bool has_line(location_t location)
{
	return LOCATION_LOCUS(location) > BUILTINS_LOCATION;
}

/* The declaration of the function, inlined or not, that @location is in. */
static location_t function_of(location_t location)
{
	tree block = LOCATION_BLOCK(location);

	while (block && TREE_CODE(block) == BLOCK && !inlined_function_outer_scope_p(block))
		block = BLOCK_SUPERCONTEXT(block);

	tree inlined = block && TREE_CODE(block) == BLOCK ? block_ultimate_origin(block) : NULL_TREE;

	return inlined && DECL_P(inlined) ? set_block(DECL_SOURCE_LOCATION(inlined), block) :
					    DECL_SOURCE_LOCATION(current_function_decl);
}

/*
 * GCC writes a row only where the line changes, and does not count the switch to the cold
 * section as a change. It always writes one for a statement marker.
 */
static void start_cold_part(rtx_insn *section_switch)
{
	rtx_insn *first = next_real_nondebug_insn(section_switch);

	if (!first)
		return;

	location_t location = INSN_LOCATION(first);

	NOTE_MARKER_LOCATION(emit_note_before(NOTE_INSN_BEGIN_STMT, first)) =
		has_line(location) ? location : function_of(location);
	cfun->debug_nonbind_markers = true;
}

namespace
{
/* Runs when the instructions are in their last order, just before they are written. */
struct lines_pass : rtl_opt_pass {
	lines_pass()
		: rtl_opt_pass({ RTL_PASS, "ksan_lines", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g)
	{
	}

	bool gate(function *) final
	{
		return debug_info_level > DINFO_LEVEL_NONE;
	}

	unsigned int execute(function *) final
	{
		for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
			if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
				start_cold_part(insn);
			else if (CALL_P(insn) && !has_line(INSN_LOCATION(insn)))
				INSN_LOCATION(insn) = function_of(INSN_LOCATION(insn));
		}
		return 0;
	}
};
}

void register_lines_pass(const char *plugin)
{
	register_pass_info info = { new lines_pass, "shorten", 1, PASS_POS_INSERT_BEFORE };

	register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
}
