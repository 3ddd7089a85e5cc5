// SPDX-License-Identifier: GPL-2.0
/* Works out which bytes a memory operand stands for. */

#include "extent.hh"

#include "arch.hh"
#include "decls.hh"

bool object_may_be_shared(tree base)
{
	if (CONSTANT_CLASS_P(base))
		return false;
	if (!DECL_P(base))
		return true;
	if (VAR_P(base) && DECL_HARD_REGISTER(base))
		return false;
	if (is_global_var(base))
		return !TREE_READONLY(base);
	return may_be_aliased(base) && pt_solution_includes(&cfun->gimple_df->escaped, base);
}

bool may_be_shared(tree pointer)
{
	return TREE_CODE(pointer) != ADDR_EXPR ||
	       object_may_be_shared(get_base_address(TREE_OPERAND(pointer, 0)));
}

/* Neighbouring bit-fields are one memory location to C. */
static tree memory_location(tree field)
{
	return DECL_BIT_FIELD_TYPE(field) && DECL_BIT_FIELD_REPRESENTATIVE(field) ?
	       DECL_BIT_FIELD_REPRESENTATIVE(field) : field;
}

/* The member of struct @type that holds bytes @first to @last, or NULL. */
static tree member_around(tree type, HOST_WIDE_INT first, HOST_WIDE_INT last)
{
	for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
		tree field = memory_location(member);

		if (tree_fits_shwi_p(DECL_SIZE_UNIT(field)) && first >= offset_of(field) &&
		    last < offset_of(field) + tree_to_shwi(DECL_SIZE_UNIT(field)))
			return member;
	}
	return NULL_TREE;
}

/* Whether bytes @first to @last of a @type lie in one memory location. */
static bool in_one_location(tree type, HOST_WIDE_INT first, HOST_WIDE_INT last)
{
	while (first != last && AGGREGATE_TYPE_P(type)) {
		tree member = TREE_CODE(type) == RECORD_TYPE ? member_around(type, first, last) :
							       NULL_TREE;

		if (!member)
			return false;
		first -= offset_of(member);
		last -= offset_of(member);
		type = TREE_TYPE(member);
	}
	return true;
}

unsigned HOST_WIDE_INT mask_after(gimple *load)
{
	tree loaded = gimple_get_lhs(load);
	use_operand_p use;
	gimple *user;

	if (loaded && TREE_CODE(loaded) == SSA_NAME && single_imm_use(loaded, &use, &user) &&
	    is_gimple_assign(user) && gimple_assign_rhs_code(user) == BIT_AND_EXPR &&
	    tree_fits_uhwi_p(gimple_assign_rhs2(user)) && !BYTES_BIG_ENDIAN)
		return tree_to_uhwi(gimple_assign_rhs2(user));
	return 0;
}

/*
 * The front end turns "p->a == 1 && p->c == 2" into one wide load and a mask.
 * That load covers members that the source reads only on a condition, or not
 * at all. Narrows it to the mask, and gives up if several members remain.
 */
static bool narrow_merged_load(gimple *stmt, tree ref, HOST_WIDE_INT *offset, HOST_WIDE_INT *size)
{
	HOST_WIDE_INT start = TREE_CODE(ref) == BIT_FIELD_REF ?
			      tree_to_shwi(TREE_OPERAND(ref, 2)) / BITS_PER_UNIT : 0;
	HOST_WIDE_INT first = 0, last = *size - 1;

	if (unsigned HOST_WIDE_INT mask = mask_after(stmt)) {
		first = ctz_hwi(mask) / BITS_PER_UNIT;
		last = floor_log2(mask) / BITS_PER_UNIT;
	}
	*offset += first;
	*size = last - first + 1;
	return *size > 0 &&
	       in_one_location(TREE_TYPE(TREE_OPERAND(ref, 0)), start + first, start + last);
}

bool extent_of(gimple *stmt, tree ref, bool write, struct extent *extent)
{
	if (is_gimple_reg(ref) || (!DECL_P(ref) && !REFERENCE_CLASS_P(ref)))
		return false;

	tree base = get_base_address(ref);

	/* An access to this CPU's own data gets no site, as its address is only an offset. */
	if (!base || TREE_CODE(base) == SSA_NAME || !object_may_be_shared(base) ||
	    arch_is_this_cpu(TREE_TYPE(base)))
		return false;

	/* A store to a bit-field may rewrite its neighbours. */
	if (write && TREE_CODE(ref) == COMPONENT_REF) {
		tree field = memory_location(TREE_OPERAND(ref, 1));

		if (field != TREE_OPERAND(ref, 1))
			ref = build3(COMPONENT_REF, TREE_TYPE(field), TREE_OPERAND(ref, 0), field,
				     NULL_TREE);
	}

	poly_int64 poly_bits, poly_position;
	int is_unsigned, reversed, is_volatile = 0;
	machine_mode mode;
	tree variable;

	base = get_inner_reference(ref, &poly_bits, &poly_position, &variable, &mode, &is_unsigned,
				   &reversed, &is_volatile);

	HOST_WIDE_INT bits = poly_bits.to_constant(), position = poly_position.to_constant();
	HOST_WIDE_INT offset = position >> LOG2_BITS_PER_UNIT;
	HOST_WIDE_INT size = CEIL((position & (BITS_PER_UNIT - 1)) + bits, BITS_PER_UNIT);

	if (bits <= 0)
		return false;
	if ((TREE_CODE(ref) == BIT_FIELD_REF || TREE_CODE(ref) == VIEW_CONVERT_EXPR) && !write &&
	    !AGGREGATE_TYPE_P(TREE_TYPE(ref)) && !narrow_merged_load(stmt, ref, &offset, &size))
		return false;

	mark_addressable(base);

	tree address = TREE_CODE(base) == TARGET_MEM_REF ? tree_mem_ref_addr(ptr_type_node, base) :
							   build_fold_addr_expr(base);

	address = fold_convert(ptr_type_node, address);
	if (variable)
		address = fold_build_pointer_plus(address, variable);
	extent->address = fold_build_pointer_plus_hwi(address, offset);
	extent->size = size_int(size);
	return true;
}
