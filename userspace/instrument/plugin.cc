// SPDX-License-Identifier: GPL-2.0
/*
 * The GCC plugin that ksan-build loads. Unlike -fsanitize=thread, it gives
 * each access a switch that is tested inline, so that most make no call.
 */

#include "emit.h"
#include "passes.h"

#include <plugin-version.h>

int plugin_is_GPL_compatible;

/* False in __no_kcsan, noinstr and naked functions. */
static bool is_watched(tree function)
{
	tree excluded = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(function));

	return !(excluded && (tree_to_uhwi(TREE_VALUE(excluded)) & SANITIZE_THREAD)) &&
	       !lookup_attribute("naked", DECL_ATTRIBUTES(function));
}

static void instrument_function(void)
{
	bool watched = is_watched(current_function_decl);

	instrument_accesses(watched);
	if (watched)
		emit_entry();
}

namespace
{
struct ksan_pass : gimple_opt_pass {
	void (*const run)(void);

	ksan_pass(const char *name, void (*run)(void))
		: gimple_opt_pass({ GIMPLE_PASS, name, OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg,
				    0, 0, 0, TODO_update_ssa | TODO_cleanup_cfg }, g), run(run)
	{
	}

	unsigned int execute(function *fn) final
	{
		free_dominance_info(CDI_DOMINATORS);
		run();
		mark_virtual_operands_for_renaming(fn);
		cgraph_edge::rebuild_edges();
		return 0;
	}
};
}

static void add_pass(const char *plugin, opt_pass *pass, const char *after)
{
	register_pass_info info = { pass, after, 1, PASS_POS_INSERT_AFTER };

	register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
}

/*
 * The inliner keeps __no_kcsan functions apart from the others only if it
 * believes that the thread sanitizer is on.
 */
static void inlining_starts(void *, void *)
{
	flag_sanitize |= SANITIZE_THREAD;
}

static void inlining_ends(void *, void *)
{
	flag_sanitize &= ~SANITIZE_THREAD;
}

int plugin_init(plugin_name_args *info, plugin_gcc_version *version)
{
	const char *name = info->base_name;

	if (!plugin_default_version_check(version, &gcc_version)) {
		error("%s was built for another GCC (%s)", info->full_name, gcc_version.basever);
		return 1;
	}

	register_callback(name, PLUGIN_REGISTER_GGC_ROOTS, NULL, (void *)emit_roots);
	register_callback(name, PLUGIN_ALL_IPA_PASSES_START, inlining_starts, NULL);
	register_callback(name, PLUGIN_ALL_IPA_PASSES_END, inlining_ends, NULL);

	/* Before inlining, since some kernels inline their unlock functions. */
	add_pass(name, new ksan_pass("ksan_models", instrument_models), "ssa");
	/* After it, and before the loop passes reshape the accesses. */
	add_pass(name, new ksan_pass("ksan_accesses", instrument_function), "tsan");
	return 0;
}
