/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Privacy is recorded by key: the declaration of a static variable, or of a member of a struct
 * that this source file defines, which stands for everything inside it.
 */
#ifndef KSAN_INSTRUMENT_KEYS_HH
#define KSAN_INSTRUMENT_KEYS_HH

#include "gcc.hh"

/* Two keys for one object. If either escapes, both do. */
using key_pairs = std::vector<std::pair<tree, tree>>;

/* Whether this source file defines @type, as a struct or as a union by @code. */
bool is_own(tree type, enum tree_code code);

bool is_own_struct(tree type);

/* Whether @decl is a parameter, such as a lock, of a helper that only this file can call. */
bool is_own_parameter(tree decl);

/* What @stmt makes its result of, if that still points into the same object. */
tree pointer_source(const gimple *stmt);

/* What @expr is a part of, or was computed from; NULL if there is no such thing. */
tree inside_of(tree expr);

/* The key of what @expr is or points to, or NULL. */
tree key_of(tree expr);

/* The object that @expr is or points to, with no regard to members. */
tree root_of(tree expr);

bool points_to_own_struct(tree type);

/* Unseen code may reach what @expr is or points to. */
void escape(tree expr);

/* Whether @function passes what its first parameter points to on to uninstrumented code. */
bool first_parameter_escapes(tree function);

/* Returns false if @key had escaped already. */
bool escape_key(tree key);

bool has_escaped(tree key);

#endif
