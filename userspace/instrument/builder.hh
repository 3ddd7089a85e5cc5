/* SPDX-License-Identifier: GPL-2.0 */
/* The pieces from which the plugin builds the code that it adds. */
#ifndef KSAN_INSTRUMENT_BUILDER_HH
#define KSAN_INSTRUMENT_BUILDER_HH

#include "gcc.hh"

void append(gimple_seq *seq, gimple *stmt, location_t location);

/* Appends what it takes to have @expr, as a @type, in an operand. Returns that operand. */
tree operand(gimple_seq *seq, tree type, tree expr);

/* Appends a call, with its arguments converted. Returns its result, if it has one. */
tree append_call(gimple_seq *seq, location_t location, tree callee,
		 std::initializer_list<tree> arguments);

void insert_before(gimple *stmt, gimple_seq seq);

/*
 * Inserts "if (@value == 0) @body" before @stmt, with @body in a cold block.
 * Returns the edge from @body back to @stmt.
 */
edge insert_if_zero(gimple *stmt, location_t location, tree value, gimple_seq body);

/* The address of a string constant that holds @text. */
tree string_address(const std::string &text);

#endif
