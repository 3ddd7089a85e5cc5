// SPDX-License-Identifier: GPL-2.0
/*
 * gendwarfksyms computes a symbol's version from the DWARF of its types, which a volatile member
 * would change. For such a kernel, abi/instrument.h makes __data_racy an attribute, of which
 * DWARF knows nothing, and the accesses are made volatile here.
 */

#include "data_racy.hh"

#include "anchors.hh"

#include <plugin.h>

static const char attribute_name[] = "ksan_data_racy";

void register_data_racy(void *, void *)
{
	static attribute_spec attribute;

	attribute.name = attribute_name;
	attribute.decl_required = true;
	register_attribute(&attribute);
}

static bool has_attribute(tree decl)
{
	return lookup_attribute(attribute_name, DECL_ATTRIBUTES(decl));
}

static bool is_data_racy(tree ref)
{
	for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0))
		if (TREE_CODE(ref) == COMPONENT_REF && has_attribute(TREE_OPERAND(ref, 1)))
			return true;
	return VAR_P(ref) && is_global_var(ref) && has_attribute(ref);
}

static tree as_volatile(tree ref)
{
	ref = DECL_P(ref) ? build_simple_mem_ref(build_fold_addr_expr(ref)) : unshare_expr(ref);
	TREE_THIS_VOLATILE(ref) = 1;
	return ref;
}

static void mark_function(void)
{
	for (gimple *stmt : statements()) {
		if (!gimple_assign_single_p(stmt) || gimple_clobber_p(stmt))
			continue;
		for (unsigned int i = 0; i < 2; i++) {
			if (!is_data_racy(gimple_op(stmt, i)))
				continue;
			gimple_set_op(stmt, i, as_volatile(gimple_op(stmt, i)));
			update_stmt(stmt);
		}
	}
}

void mark_data_racy(void)
{
	cgraph_node *node;

	FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
		push_cfun(node->get_fun());
		mark_function();
		pop_cfun();
	}
}
