/* SPDX-License-Identifier: GPL-2.0 */
/* The assembly that the plugin adds: the macros of kmod/abi/ARCH/inline.h, and marks. */
#ifndef KSAN_INSTRUMENT_INLINE_ASM_HH
#define KSAN_INSTRUMENT_INLINE_ASM_HH

#include "gcc.hh"

/* The rows of inline_macros[], in order. */
enum inline_macro {
	FIND_CONTEXT, PUSH_FRAME, MAY_RELEASE, MAY_ACQUIRE, OWN_CPU, CPU_READ, GET_FLOOR,
	SET_CALLEE, CHECK_CALLER, SET_RETURNED, CHECK_CALLEE, NO_MACRO
};

enum macro_result { RESULT_NONE, RESULT_POINTER, RESULT_TIME };

enum macro_flag {
	/* Such a macro is a compiler barrier too, so that it reads the time after the acquire. */
	RAISES_FLOOR = 1,
	/* The macro is one half of the handshake between a caller and its callee. */
	HANDSHAKE = 2,
};

/* A macro's operands are its result, its scratch registers and its inputs, in that order. */
struct macro_row {
	const char *name;
	enum macro_result result;
	unsigned int scratch;
	unsigned int inputs;
	unsigned int flags;
};

constexpr struct macro_row inline_macros[] = {
	{ "ksan_find_context",	RESULT_POINTER,	1, 0, 0 },
	{ "ksan_push_frame",	RESULT_NONE,	1, 2, 0 },
	{ "ksan_may_release",	RESULT_NONE,	0, 0, 0 },
	{ "ksan_may_acquire",	RESULT_NONE,	1, 2, RAISES_FLOOR },
	{ "ksan_own_cpu",	RESULT_NONE,	1, 1, RAISES_FLOOR },
	{ "ksan_cpu_read",	RESULT_NONE,	1, 1, RAISES_FLOOR },
	{ "ksan_get_floor",	RESULT_TIME,	0, 1, 0 },
	{ "ksan_set_callee",	RESULT_NONE,	1, 2, HANDSHAKE },
	{ "ksan_check_caller",	RESULT_NONE,	1, 3, HANDSHAKE | RAISES_FLOOR },
	{ "ksan_set_returned",	RESULT_NONE,	1, 2, HANDSHAKE },
	{ "ksan_check_callee",	RESULT_NONE,	1, 3, HANDSHAKE | RAISES_FLOOR },
};

static_assert(ARRAY_SIZE(inline_macros) == NO_MACRO);

/* Only for emit_macro(), which checks the number of inputs. */
tree insert_macro(gimple *stmt, location_t location, const struct macro_row &row,
		  std::initializer_list<tree> inputs);

/* Inserts @macro before @stmt. Returns its result, if it has one. */
template <enum inline_macro macro, typename... Inputs>
tree emit_macro(gimple *stmt, location_t location, Inputs... inputs)
{
	static_assert(sizeof...(inputs) == inline_macros[macro].inputs);
	return insert_macro(stmt, location, inline_macros[macro], { inputs... });
}

/* The macro that @stmt is, or NO_MACRO. */
enum inline_macro macro_of(const gimple *stmt);

/* Whether @stmt is a macro that has @flag. */
bool macro_has(const gimple *stmt, enum macro_flag flag);

/* Inserts @mark, a KSAN_MARK_*, before @stmt. The second pass finds it there after inlining. */
void emit_mark(gimple *stmt, location_t location, const char *mark,
	       std::initializer_list<tree> inputs = {});

/* Whether @stmt is assembly with a named label, which a second copy would define again. */
bool defines_label(const gimple *stmt);

#endif
