// SPDX-License-Identifier: GPL-2.0
/*
 * Registers the passes of the GCC plugin that ksan-build loads. Unlike -fsanitize=thread,
 * the plugin gives each access a site flag that is tested inline, so that most make no call.
 */

#include "accesses.hh"
#include "anchors.hh"
#include "callbacks.hh"
#include "calls.hh"
#include "cpu_reads.hh"
#include "data_racy.hh"
#include "decls.hh"
#include "entry_exit.hh"
#include "fast_copy.hh"
#include "gates.hh"
#include "hooks.hh"
#include "lines.hh"
#include "privacy.hh"
#include "seqlocks.hh"
#include "sync_points.hh"
#include "trace.hh"

#include <plugin-version.h>

int plugin_is_GPL_compatible;

static bool tracing;

template <typename Edit> static void edit_function(Edit edit)
{
	free_dominance_info(CDI_DOMINATORS);
	edit();
	mark_virtual_operands_for_renaming(cfun);
	update_ssa(TODO_update_ssa);
	cgraph_edge::rebuild_edges();
}

/*
 * A sync point's code must come between an access's anchor and the access. The sites
 * themselves come last, when the code around them has been copied.
 */
static void instrument_function(void)
{
	const bool instrumented = is_instrumented(current_function_decl);
	std::vector<basic_block> copies;
	struct accesses accesses;
	struct entry_code entry = {};

	edit_function([&] {
		std::vector<sync_point> syncs;
		std::vector<trace_point> points;
		std::vector<gimple *> cpu_reads;

		if (instrumented) {
			syncs = find_sync_points();
			cpu_reads = find_cpu_reads(syncs);
		}
		if (instrumented && tracing)
			points = find_trace_points();
		accesses = find_accesses(instrumented);
		emit_trace(points);
		if (instrumented) {
			entry = instrument_entry_exit();
			emit_sync_points(syncs, entry.context);
			emit_cpu_reads(cpu_reads, entry.context);
		}
		for (gcall *call : accesses.redundant)
			remove_statement(call);
	});
	edit_function([&] { copies = emit_sites_and_gates(accesses.sites, entry.body); });
	edit_function([&] { defer_floor_updates(copies, entry.context); });
}

namespace
{
/* Runs before inlining, while calls and members are still as the source has them. */
struct calls_pass : simple_ipa_opt_pass {
	calls_pass()
		: simple_ipa_opt_pass({ SIMPLE_IPA_PASS, "ksan_calls", OPTGROUP_NONE, TV_NONE, 0, 0,
					0, 0, 0 }, g)
	{
	}

	opt_pass *clone() final
	{
		return new calls_pass;
	}

	unsigned int execute(function *) final
	{
		cgraph_node *node;

		mark_data_racy();
		analyse_privacy();
		find_sequence_checkers();
		FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
			push_cfun(node->get_fun());
			edit_function([] {
				instrument_seqlocks();
				instrument_calls();
			});
			free_dominance_info(CDI_DOMINATORS);
			pop_cfun();
		}
		return 0;
	}
};

/*
 * Runs after inlining, and before the loop passes reshape the accesses. GCC has one
 * such place for -O0, which every function passes, and one each for -Og and the rest.
 */
struct accesses_pass : gimple_opt_pass {
	explicit accesses_pass(bool optimized)
		: gimple_opt_pass({ GIMPLE_PASS, "ksan_accesses", OPTGROUP_NONE, TV_NONE,
				    PROP_ssa | PROP_cfg, 0, 0, 0, TODO_cleanup_cfg }, g),
		  optimized(optimized)
	{
	}

	opt_pass *clone() final
	{
		return new accesses_pass(optimized);
	}

	bool gate(function *) final
	{
		return optimized == (optimize != 0);
	}

	unsigned int execute(function *) final
	{
		instrument_function();
		return 0;
	}

private:
	const bool optimized;
};
}

static void add_pass(const char *plugin, opt_pass *pass, const char *after)
{
	register_pass_info info = { pass, after, 0, PASS_POS_INSERT_AFTER };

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
	find_handlers();
	find_entry_points();
}

int plugin_init(plugin_name_args *info, plugin_gcc_version *version)
{
	const char *name = info->base_name;

	if (!plugin_default_version_check(version, &gcc_version)) {
		error("%s was built for another GCC (%s)", info->full_name, gcc_version.basever);
		return 1;
	}

	tracing = info->argc && !strcmp(info->argv[0].key, "trace");
	register_callback(name, PLUGIN_REGISTER_GGC_ROOTS, NULL, (void *)hook_roots);
	register_callback(name, PLUGIN_ATTRIBUTES, register_data_racy, NULL);
	register_callback(name, PLUGIN_ALL_IPA_PASSES_START, inlining_starts, NULL);
	register_callback(name, PLUGIN_ALL_IPA_PASSES_END, inlining_ends, NULL);

	add_pass(name, new calls_pass, "build_ssa_passes");
	add_pass(name, new accesses_pass(true), "tsan");
	add_pass(name, new accesses_pass(false), "tsan0");
	register_lines_pass(name);
	return 0;
}
