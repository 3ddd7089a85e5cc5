// SPDX-License-Identifier: GPL-2.0
/*
 * Names an access by its full path, such as "dev.queue[2].head". The optimiser has by now
 * turned many members into offsets from a pointer. So an access is traced back to the
 * outermost object whose type is known, and its bits are then looked up in that type.
 */

#include "paths.hh"

#include "arch.hh"
#include "decls.hh"
#include "names.hh"

#include "../../kmod/abi/abi.h"

#define LONGEST_CHAIN 16

/* Some bits of an object. An index that is not constant counts as 0. */
struct place {
	tree type;
	tree variable;			/* if the object is one */
	HOST_WIDE_INT position;
	std::set<tree> members;		/* that the source has chosen in unions */
	std::set<tree> any_index;	/* the types of arrays whose index is not constant */
	bool per_cpu;
};

static HOST_WIDE_INT bits_of(tree size)
{
	return size && tree_fits_shwi_p(size) ? tree_to_shwi(size) : 0;
}

/* Moves @place from the part that @ref selects to what it is part of. */
static bool leave_part(struct place &place, tree ref)
{
	tree which = TREE_CODE(ref) == VIEW_CONVERT_EXPR ? NULL_TREE : TREE_OPERAND(ref, 1);

	if (TREE_CODE(ref) == COMPONENT_REF && tree_fits_shwi_p(bit_position(which))) {
		place.position += bit_offset_of(which);
		place.members.insert(which);
	} else if (TREE_CODE(ref) == ARRAY_REF && tree_fits_shwi_p(which)) {
		place.position += tree_to_shwi(which) * bits_of(TYPE_SIZE(TREE_TYPE(ref)));
	} else if (TREE_CODE(ref) == ARRAY_REF) {
		place.any_index.insert(TYPE_MAIN_VARIANT(TREE_TYPE(TREE_OPERAND(ref, 0))));
	} else if (TREE_CODE(ref) == BIT_FIELD_REF) {
		place.position += tree_to_shwi(TREE_OPERAND(ref, 2));
	} else {
		return TREE_CODE(ref) == VIEW_CONVERT_EXPR;
	}
	return true;
}

/* What @pointer was computed from, with @place moved to match; or NULL. */
static tree leave_pointer(struct place &place, tree pointer)
{
	gimple *definition = SSA_NAME_DEF_STMT(pointer);

	if (!is_gimple_assign(definition))
		return NULL_TREE;

	enum tree_code code = gimple_assign_rhs_code(definition);
	tree source = gimple_assign_rhs1(definition);

	if (code == POINTER_PLUS_EXPR && TREE_CODE(gimple_assign_rhs2(definition)) == INTEGER_CST) {
		place.position += int_cst_value(gimple_assign_rhs2(definition)) * BITS_PER_UNIT;
		return source;
	}
	if (code == POINTER_PLUS_EXPR && TREE_CODE(source) == ADDR_EXPR &&
	    TREE_CODE(TREE_TYPE(TREE_OPERAND(source, 0))) == ARRAY_TYPE) {
		place.any_index.insert(TYPE_MAIN_VARIANT(TREE_TYPE(TREE_OPERAND(source, 0))));
		return source;
	}
	return (code == ADDR_EXPR || code == SSA_NAME || CONVERT_EXPR_CODE_P(code)) &&
	       POINTER_TYPE_P(TREE_TYPE(source)) ? source : NULL_TREE;
}

static gimple *definition_of(tree value)
{
	return TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : NULL;
}

static bool reads_cpu_offset(const gimple *stmt)
{
	const gasm *code = safe_dyn_cast<const gasm *>(stmt);
	tree variable = NULL_TREE;

	if (code)
		variable = variable_of(arch_cpu_offset_operand(code));
	else if (stmt && gimple_assign_load_p(stmt))
		variable = variable_of(gimple_assign_rhs1(stmt));
	return variable && DECL_NAME(variable) &&
	       (arch_is_cpu_offset(IDENTIFIER_POINTER(DECL_NAME(variable))) ||
		id_equal(DECL_NAME(variable), "__per_cpu_offset"));
}

/* The per-CPU variable or pointer that this_cpu_ptr() or per_cpu_ptr() made @pointer of. */
static tree per_cpu_source(tree pointer)
{
	gimple *sum = definition_of(pointer);

	while (sum && gimple_assign_cast_p(sum))
		sum = definition_of(gimple_assign_rhs1(sum));
	if (const gasm *code = safe_dyn_cast<const gasm *>(sum))
		return reads_cpu_offset(code) ? arch_per_cpu_operand(code) : NULL_TREE;
	if (!sum || !is_gimple_assign(sum) || gimple_assign_rhs_code(sum) != PLUS_EXPR)
		return NULL_TREE;

	tree base = gimple_assign_rhs1(sum), offset = gimple_assign_rhs2(sum);

	if (reads_cpu_offset(definition_of(base)))
		std::swap(base, offset);
	if (!reads_cpu_offset(definition_of(offset)))
		return NULL_TREE;
	return (definition_of(base) ? hidden_pointer(definition_of(base)) : NULL_TREE) ?: base;
}

/* The places that @expr, an object or a pointer to one, is part of, from the inside out. */
static std::vector<struct place> trace(tree expr, bool is_pointer, HOST_WIDE_INT position)
{
	struct place place = { NULL_TREE, NULL_TREE, position, {}, {}, false };
	std::vector<struct place> places;

	for (int i = 0; expr && i < LONGEST_CHAIN; i++) {
		place.type = is_pointer ? TREE_TYPE(TREE_TYPE(expr)) : TREE_TYPE(expr);
		place.variable = !is_pointer && VAR_P(expr) && DECL_NAME(expr) ? expr : NULL_TREE;
		if (place.type)
			places.push_back(place);

		if (TREE_CODE(expr) == ADDR_EXPR || TREE_CODE(expr) == MEM_REF) {
			is_pointer = TREE_CODE(expr) == MEM_REF;
			if (is_pointer)
				place.position += int_cst_value(TREE_OPERAND(expr, 1)) * BITS_PER_UNIT;
			expr = TREE_OPERAND(expr, 0);
		} else if (TREE_CODE(expr) == SSA_NAME) {
			tree source = per_cpu_source(expr);

			place.per_cpu |= source != NULL_TREE;
			expr = source ?: leave_pointer(place, expr);
		} else {
			expr = handled_component_p(expr) && leave_part(place, expr) ?
			       TREE_OPERAND(expr, 0) : NULL_TREE;
		}
	}
	return places;
}

/* A flexible array has no size, and holds all that follows. */
static bool holds(HOST_WIDE_INT start, tree size, tree type, HOST_WIDE_INT position,
		  HOST_WIDE_INT bits)
{
	return position >= start && (position + bits <= start + bits_of(size) ||
				     (!size && TREE_CODE(type) == ARRAY_TYPE));
}

static tree member_holding(const struct place &place, tree type, HOST_WIDE_INT position,
			   HOST_WIDE_INT bits)
{
	for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
		if (tree_fits_shwi_p(bit_position(field)) &&
		    holds(bit_offset_of(field), DECL_SIZE(field), TREE_TYPE(field), position, bits) &&
		    (TREE_CODE(type) == RECORD_TYPE || place.members.count(field)))
			return field;
	return NULL_TREE;
}

/* Whether @type only wraps a number, as atomic_t does. A path stops at such a struct. */
static bool is_wrapper(tree type, HOST_WIDE_INT bits)
{
	return TREE_CODE(type) == RECORD_TYPE && bits_of(TYPE_SIZE(type)) == bits &&
	       !TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));
}

/* The members and indices that lead to @bits bits at @place, such as ".a[2].b". */
static std::string path_in(const struct place &place, HOST_WIDE_INT bits)
{
	HOST_WIDE_INT position = place.position;
	tree type = place.type;
	std::string path;

	while (RECORD_OR_UNION_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE) {
		HOST_WIDE_INT step = TREE_TYPE(type) ? bits_of(TYPE_SIZE(TREE_TYPE(type))) : 0;

		if (TREE_CODE(type) == ARRAY_TYPE) {
			if (!step || position % step + bits > step)
				break;
			path += place.any_index.count(TYPE_MAIN_VARIANT(type)) ?
				"[]" : "[" + std::to_string(position / step) + "]";
			position %= step;
			type = TREE_TYPE(type);
			continue;
		}

		tree field = member_holding(place, type, position, bits);

		if (!field)
			break;
		position -= bit_offset_of(field);
		type = TREE_TYPE(field);
		if (DECL_NAME(field)) {
			path += std::string(".") + IDENTIFIER_POINTER(DECL_NAME(field));
			if (is_wrapper(type, bits))
				break;
		}
	}
	return path;
}

static std::string type_name(tree type)
{
	tree name = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type)) ?: TYPE_IDENTIFIER(type);

	return name && RECORD_OR_UNION_TYPE_P(type) ? IDENTIFIER_POINTER(name) : "";
}

static std::string storage_of(tree variable, bool per_cpu)
{
	if (!variable)
		return per_cpu ? KSAN_NAME_SEPARATOR "percpu" : "";

	const char *storage = per_cpu ? "percpu" : is_global_var(variable) ? "global" : "stack";

	return KSAN_NAME_SEPARATOR + std::string(storage) + KSAN_NAME_SEPARATOR +
	       IDENTIFIER_POINTER(DECL_NAME(variable));
}

/* Prefers the outermost object, unless that hides what is inside, as a byte buffer does. */
static std::string best_name(const std::vector<struct place> &places, HOST_WIDE_INT bits)
{
	std::string best, best_path;
	tree variable = NULL_TREE;

	for (const struct place &place : places) {
		if (!holds(0, TYPE_SIZE(place.type), place.type, place.position, bits) &&
		    (place.position < 0 || place.members.empty()))
			continue;

		std::string path = is_wrapper(place.type, bits) ? "" : path_in(place, bits);
		std::string root = type_name(place.type);

		if (place.variable && !DECL_ARTIFICIAL(place.variable)) {
			variable = place.variable;
			if (path.empty() || !TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(place.type)) ||
			    root.empty())
				root = IDENTIFIER_POINTER(DECL_NAME(variable));
		} else if (path.empty()) {
			continue;
		}

		bool extends = path.size() >= best_path.size() &&
			       !path.compare(path.size() - best_path.size(), path.npos, best_path);

		if (!root.empty() && extends) {
			best = root + path;
			best_path = path;
		}
	}
	return best + storage_of(variable, !places.empty() && places.back().per_cpu);
}

/* To test a bit-field, the front end loads its word and masks that. */
static void narrow_to_mask(gimple *stmt, HOST_WIDE_INT *position, HOST_WIDE_INT *bits)
{
	unsigned HOST_WIDE_INT mask = mask_after(stmt);

	if (mask) {
		*position = ctz_hwi(mask);
		*bits = floor_log2(mask) - *position + 1;
	}
}

static std::string name_of_bits(gimple *stmt, tree ref, const struct extent &extent)
{
	/* A length that is not constant says only where the access starts. */
	if (!ref)
		return bits_of(extent.size) && POINTER_TYPE_P(TREE_TYPE(extent.address)) ?
		       best_name(trace(extent.address, true, 0), bits_of(extent.size) * BITS_PER_UNIT) :
		       "";

	HOST_WIDE_INT position = 0, bits = bits_of(TYPE_SIZE(TREE_TYPE(ref)));

	if (TREE_CODE(ref) == COMPONENT_REF)
		bits = bits_of(DECL_SIZE(TREE_OPERAND(ref, 1)));
	else if (TREE_CODE(ref) == BIT_FIELD_REF)
		bits = bits_of(TREE_OPERAND(ref, 1));
	if (TREE_CODE(ref) == BIT_FIELD_REF || TREE_CODE(ref) == VIEW_CONVERT_EXPR)
		narrow_to_mask(stmt, &position, &bits);
	return bits ? best_name(trace(ref, false, position), bits) : "";
}

/* Drops the parts of @name that ksan.ko would truncate, as it could then pass for another. */
static std::string fit_name(const std::string &name)
{
	if (name.size() < KSAN_NAME_SIZE)
		return name;

	size_t length = name.find(*KSAN_NAME_SEPARATOR);

	return length < KSAN_NAME_SIZE ? name.substr(0, length) : "";
}

static const char *type_of(tree ref)
{
	if (!ref)
		return NULL;
	if (POINTER_TYPE_P(TREE_TYPE(ref)))
		return "pointer";
	return TREE_CODE(ref) == COMPONENT_REF && DECL_BIT_FIELD_TYPE(TREE_OPERAND(ref, 1)) ?
	       "bit-field" : NULL;
}

std::string access_name(gimple *stmt, tree ref, const struct extent &extent)
{
	std::string name = name_of_bits(stmt, ref, extent);
	const char *type = type_of(ref);

	if (!type)
		return fit_name(name);

	size_t parts = 1;

	for (char letter : name)
		parts += letter == *KSAN_NAME_SEPARATOR;
	return fit_name(name + std::string(4 - parts, *KSAN_NAME_SEPARATOR) + type);
}

std::string lock_name(tree expr)
{
	std::string name = name_of(expr);
	tree variable = variable_of(expr);

	if (name.empty() || !variable || !DECL_NAME(variable))
		return fit_name(name);
	return fit_name(name + storage_of(variable, false));
}
