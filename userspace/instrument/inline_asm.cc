// SPDX-License-Identifier: GPL-2.0
/* Emits inline macros and marks as asm statements, and recognises the macros again. */

#include "inline_asm.hh"

#include "arch.hh"
#include "builder.hh"

static tree asm_string(const char *text)
{
	return build_string((unsigned int)strlen(text) + 1, text);
}

static tree asm_operand(const char *constraint, tree value)
{
	return build_tree_list(build_tree_list(NULL_TREE, asm_string(constraint)), value);
}

/* @results are new SSA names, which the assembly defines. */
static void insert_asm(gimple *before, location_t location, const char *text,
		       const std::vector<tree> &results, std::initializer_list<tree> values,
		       bool barrier)
{
	vec<tree, va_gc> *inputs = NULL, *outputs = NULL, *clobbers = NULL;
	gimple_seq seq = NULL;

	for (tree result : results)
		vec_safe_push(outputs, asm_operand("=&r", result));
	for (tree value : values)
		vec_safe_push(inputs, asm_operand(arch_input_constraint,
						  operand(&seq, ptr_type_node, value)));
	if (barrier)
		vec_safe_push(clobbers, build_tree_list(NULL_TREE, asm_string("memory")));

	gasm *stmt = gimple_build_asm_vec(text, inputs, outputs, clobbers, NULL);

	for (tree result : results)
		SSA_NAME_DEF_STMT(result) = stmt;
	gimple_asm_set_volatile(stmt, true);
	append(&seq, stmt, location);
	insert_before(before, seq);
}

/* The assembly that invokes a macro, such as "ksan_own_cpu %0, %1". */
static std::string text_of(const struct macro_row &row)
{
	const unsigned int operands = (row.result != RESULT_NONE) + row.scratch + row.inputs;
	std::string text = row.name;

	for (unsigned int i = 0; i < operands; i++)
		text += (i ? ", %" : " %") + std::to_string(i);
	return text;
}

tree insert_macro(gimple *stmt, location_t location, const struct macro_row &row,
		  std::initializer_list<tree> inputs)
{
	tree type = row.result == RESULT_TIME ? long_unsigned_type_node : ptr_type_node;
	std::vector<tree> outputs;

	if (row.result != RESULT_NONE)
		outputs.push_back(make_ssa_name(type));
	for (unsigned int i = 0; i < row.scratch; i++)
		outputs.push_back(make_ssa_name(ptr_type_node));
	insert_asm(stmt, location, text_of(row).c_str(), outputs, inputs, row.flags & RAISES_FLOOR);
	return row.result != RESULT_NONE ? outputs.front() : NULL_TREE;
}

/* GCC copies statements and has no place for a tag, so the whole text identifies a macro. */
enum inline_macro macro_of(const gimple *stmt)
{
	const gasm *code = dyn_cast<const gasm *>(stmt);

	for (int macro = 0; code && macro < NO_MACRO; macro++)
		if (text_of(inline_macros[macro]) == gimple_asm_string(code))
			return (enum inline_macro)macro;
	return NO_MACRO;
}

bool macro_has(const gimple *stmt, enum macro_flag flag)
{
	const enum inline_macro macro = macro_of(stmt);

	return macro != NO_MACRO && (inline_macros[macro].flags & flag);
}

/* A numbered label may be repeated, and one with %= or \@ in its name differs in each copy. */
bool defines_label(const gimple *stmt)
{
	static const regex_t *const label = [] {
		static regex_t compiled;

		regcomp(&compiled, "(^|;)([[:blank:]]*[0-9]+:)*[[:blank:]]*"
			"([[:alpha:]_.$][[:alnum:]_.$]*|\"[^\"]+\")[[:blank:]]*:",
			REG_EXTENDED | REG_NEWLINE | REG_NOSUB);
		return &compiled;
	}();
	const gasm *code = dyn_cast<const gasm *>(stmt);

	return code && !regexec(label, gimple_asm_string(code), 0, NULL, 0);
}

void emit_mark(gimple *stmt, location_t location, const char *mark,
	       std::initializer_list<tree> inputs)
{
	insert_asm(stmt, location, mark, {}, inputs, false);
}
