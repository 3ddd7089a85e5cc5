/* SPDX-License-Identifier: GPL-2.0 */
/* What the source says of its declarations and types. */
#ifndef KSAN_INSTRUMENT_DECLS_HH
#define KSAN_INSTRUMENT_DECLS_HH

#include "gcc.hh"

/* Whether @name matches one of @patterns, which are globs with spaces between them. */
bool matches_any(const char *patterns, const char *name);

/* Whether @type is the struct, union or enum called @tag. */
bool has_tag(tree type, const char *tag);

/* Whether @type is a typedef whose name matches one of @patterns. */
bool is_typedef(tree type, const char *patterns);

/* Whether @type is a work item, a timer or the like, which the kernel passes to its callback. */
bool is_deferred_work(tree type);

/* The offset of @member in its struct, in bits and in bytes. It is 0 if it varies. */
HOST_WIDE_INT bit_offset_of(tree member);
HOST_WIDE_INT offset_of(tree member);

/* Whether @ref is a bit-field, which has no address. */
bool is_bit_field(tree ref);

/* The name that the source gave the function that @call calls, or "". */
const char *callee_name(const gcall *call);

/* Whether @call is indirect, or to a function that another file defines. */
bool is_external(const gcall *call);

/* Whether @decl comes from one of the kernel's headers. */
bool is_from_kernel(tree decl);
bool is_kernel_file(const char *file);

/* Whether a macro of the kernel's has declared @decl, as DECLARE_EWMA() does its functions. */
bool is_from_kernel_macro(tree decl);

/* The functions whose source @stmt is part of, after inlining, from the innermost. */
std::vector<tree> functions_around(const gimple *stmt);

/* False for __no_kcsan, noinstr and naked functions. */
bool is_instrumented(tree function);

#endif
