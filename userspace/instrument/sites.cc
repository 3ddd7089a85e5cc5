// SPDX-License-Identifier: GPL-2.0
/* Emits site flags, and the inline tests of them that make a site or a gate. */

#include "sites.hh"

#include "hooks.hh"

#include "../../kmod/abi/abi.h"

tree new_site_flag(void)
{
	static unsigned int count;
	char name[32];

	/* A local label, so that thousands of these don't fill kallsyms. */
	ASM_GENERATE_INTERNAL_LABEL(name, "Lksan", count++);

	tree var = build_decl(UNKNOWN_LOCATION, VAR_DECL, get_identifier(name),
			      build_array_type_nelts(uint32_type_node, KSAN_SITE_FLAG_BYTES / 4));

	TREE_STATIC(var) = 1;
	TREE_ADDRESSABLE(var) = 1;
	DECL_ARTIFICIAL(var) = 1;
	DECL_IGNORED_P(var) = 1;
	varpool_node::finalize_decl(var);
	return build_fold_addr_expr(var);
}

/* Appends a load of the byte of @site_flag that is not zero while it is disabled. */
static tree append_is_disabled(gimple_seq *seq, location_t location, tree site_flag)
{
	tree byte = build_qualified_type(unsigned_char_type_node, TYPE_QUAL_VOLATILE);
	tree flag = build2(MEM_REF, byte, site_flag, build_int_cst(build_pointer_type(byte), 0));
	tree disabled = make_ssa_name(unsigned_char_type_node);

	TREE_THIS_VOLATILE(flag) = 1;
	append(seq, gimple_build_assign(disabled, flag), location);
	return disabled;
}

void emit_gate(basic_block block, tree gate)
{
	gimple_stmt_iterator at = gsi_last_bb(block);
	gimple_seq seq = NULL;
	tree closed = append_is_disabled(&seq, UNKNOWN_LOCATION, gate);

	append(&seq, gimple_build_cond(EQ_EXPR, closed, build_zero_cst(TREE_TYPE(closed)),
				       NULL_TREE, NULL_TREE), UNKNOWN_LOCATION);
	gsi_insert_seq_after(&at, seq, GSI_NEW_STMT);
}

void emit_site(const site_call &site, tree gate)
{
	gimple_seq load = NULL, call = NULL;
	tree site_flag = new_site_flag();
	tree disabled = append_is_disabled(&load, site.location, site_flag);

	insert_before(site.anchor, load);
	access_hook.append(&call, site.location, site.address, site.size, site.type, site_flag,
			   gate, site.name.empty() ? null_pointer_node : string_address(site.name));
	insert_if_zero(site.anchor, site.location, disabled, call);
}
