/* SPDX-License-Identifier: GPL-2.0 */
/* The second names of a struct's members: unions, casts, and pointers that have lost their type. */
#ifndef KSAN_INSTRUMENT_ALIASES_HH
#define KSAN_INSTRUMENT_ALIASES_HH

#include "keys.hh"

void escape_members(tree type);

/* A device or a process can write a word of memory, but does not take locks or queue work. */
void escape_words(tree type);

/* The struct of this file that @expr is, is part of or points into; or NULL. */
tree own_struct_behind(tree expr);

/* The members of a union, as of a struct_group(), name each other, and an offsetof() names one. */
tree visit_member(tree *expr, int *, void *);

/* @object is synchronised on. If it is a struct of this file's under another type, both escape. */
void visit_overlay(tree object);

/* A pointer of type @from becomes one of type @to. Two structs that begin alike name each other. */
void visit_conversion(tree from, tree to);

/* The members of this file's struct escape if it is passed as some other type. */
void visit_cast(tree argument, tree parameter);

bool is_untyped(tree type);

/* @pointer loses its type. Unless it is a mere @cookie, its memory may be mapped for a device. */
void visit_untyped(tree pointer, bool cookie = false);

/* @pointer is taken for one to a @type. If it is into a buffer, others may write those words. */
void visit_view(tree pointer, tree type);

/* @pointer loses its type. If it is to other pointers, so do those. */
void visit_holder(tree pointer);

/* Unseen code gets @pointer. If that is to a header, it may write the words that follow. */
void visit_header(tree pointer);

/* Whether @call is given a function of another file, which may then get its other arguments. */
bool has_foreign_callback(const gcall *call);

void visit_buffer(const gcall *call, tree argument, tree parameter);

/* virt_to_page() and __pa() begin by making a number of the address. */
void visit_assignment(const gimple *stmt);

void visit_result(const gcall *call);

/* A struct that comes through a pointer of no type, and is not made here, is another's buffer. */
void escape_lent_structs(void);

/* Two structs that come so may be views of one object, and so two members in one place may be one. */
key_pairs overlaid_members(void);

#endif
