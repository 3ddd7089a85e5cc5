// SPDX-License-Identifier: GPL-2.0
/* Declares each hook to GCC, once for a source file. */

#include "hooks.hh"

/* A TREE_LIST of the declarations so far. */
static tree declared;

const ggc_root_tab hook_roots[] = {
	{ &declared, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node },
	LAST_GGC_ROOT_TAB
};

tree find_hook(const char *name)
{
	for (tree at = declared; at; at = TREE_CHAIN(at))
		if (id_equal(DECL_NAME(TREE_VALUE(at)), name))
			return TREE_VALUE(at);
	return NULL_TREE;
}

tree declare_hook(const char *name, tree type)
{
	tree decl = build_fn_decl(name, type);

	/* A hook never calls back into the file, so GCC may keep what it knows of its statics. */
	DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
	declared = tree_cons(NULL_TREE, decl, declared);
	return decl;
}
