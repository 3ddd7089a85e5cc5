// SPDX-License-Identifier: GPL-2.0
/* Tells the runtime of calls to the kernel functions in kmod/hooks/models.h. */

#include "emit.h"
#include "passes.h"

#include "../../kmod/hooks/models.h"

struct model {
	const char *name;
	enum ksan_effect effect;
	unsigned int argument;
};

#define ROW(name, effect, argument, when) { #name, KSAN_##effect, argument },
static const struct model models[] = { KSAN_MODELS(ROW) };
#undef ROW

/* What @call returns, whether or not the source looks at it. */
static tree result_of(gcall *call)
{
	tree type = gimple_call_return_type(call);

	if (VOID_TYPE_P(type))
		return integer_zero_node;
	if (!gimple_call_lhs(call)) {
		gimple_call_set_lhs(call, make_ssa_name(type));
		update_stmt(call);
	}
	return gimple_call_lhs(call);
}

static void instrument_call(gcall *call)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(models); i++) {
		const struct model &model = models[i];

		if (strcmp(model.name, callee_name(call)) != 0 ||
		    model.argument >= gimple_call_num_args(call))
			continue;

		tree object = gimple_call_arg(call, model.argument);

		if (model.effect == KSAN_UNLOCK)
			emit_model(call, gimple_location(call), i, object, integer_zero_node);
		else
			emit_model(anchor_after(call), gimple_location(call), i, object,
				   result_of(call));
	}
}

void instrument_models(void)
{
	auto_vec<gcall *> calls;
	basic_block block;

	FOR_EACH_BB_FN(block, cfun)
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			if (gcall *call = dyn_cast<gcall *>(gsi_stmt(at)))
				calls.safe_push(call);

	for (gcall *call : calls)
		instrument_call(call);
}
