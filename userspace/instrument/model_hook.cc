// SPDX-License-Identifier: GPL-2.0
/* Emits, recognises and amends the calls of __ksan_model(). */

#include "model_hook.hh"

#include "hooks.hh"
#include "paths.hh"
#include "sites.hh"

#include "../../kmod/abi/abi.h"

/* The positions of the hook's arguments. */
enum { ARG_WHAT, ARG_OBJECT, ARG_DETAIL, ARG_SUCCESS, ARG_SITE_FLAG, ARG_NAME, ARG_COUNT };

static_assert(ARG_COUNT == decltype(model_hook)::parameter_count);

void emit_model(gimple *stmt, location_t location, const struct model_call &call)
{
	model_hook.insert(stmt, location, build_int_cst(unsigned_type_node, call.effect),
			  call.object, call.detail, call.success, null_pointer_node,
			  string_address(call.name));
}

int hooked_effect(const gimple *stmt)
{
	if (!model_hook.is_called_by(stmt))
		return -1;

	tree what = gimple_call_arg(stmt, ARG_WHAT);

	/* If the optimiser has merged two hooks, the effect is no constant and matches none. */
	return tree_fits_shwi_p(what) ? (int)(tree_to_shwi(what) & KSAN_CALL_EFFECT) : INT_MAX;
}

void complete_model(gimple *call)
{
	const char *name = c_getstr(gimple_call_arg(call, ARG_NAME));
	tree object = gimple_call_arg(call, ARG_OBJECT);

	gimple_call_set_arg(call, ARG_SITE_FLAG, new_site_flag());
	if (name && !*name)
		gimple_call_set_arg(call, ARG_NAME, string_address(lock_name(object)));
	update_stmt(call);
}

void mark_model_stale(gimple *call)
{
	gimple_seq seq = NULL;
	tree what = fold_build2(BIT_IOR_EXPR, unsigned_type_node, gimple_call_arg(call, ARG_WHAT),
				build_int_cst(unsigned_type_node, KSAN_CALL_STALE_FLOOR));

	gimple_call_set_arg(call, ARG_WHAT, operand(&seq, unsigned_type_node, what));
	insert_before(call, seq);
	update_stmt(call);
}
