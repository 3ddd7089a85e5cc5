/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_EMIT_HH
#define KSAN_INSTRUMENT_EMIT_HH

#include "anchors.hh"

/* Keeps the hooks' declarations from GCC's garbage collector. */
extern const ggc_root_tab emit_roots[];

/* A zeroed struct ksan_switch. Returns its address. */
tree new_site_flag(void);

/* Ends @block with a test that is true while @gate is open. */
void emit_gate(basic_block block, tree gate);

/* The arguments of the hook of an access, and where its call goes. */
struct site_call {
	gimple *anchor;
	location_t location;
	tree address;
	tree size;
	tree type;
	std::string name;
};

/* The module hears of the access if its site is on. @gate may be a null pointer. */
void emit_site(const site_call &site, tree gate);

/* Each of the rest inserts its code before @stmt. */

/* The arguments of __ksan_model(). */
struct model_call {
	unsigned int effect;
	tree object;
	tree detail;
	tree success;
	std::string name;
};

void emit_model(gimple *stmt, location_t location, const struct model_call &call);

/* The effect that @stmt tells of if emit_model() made it, else -1. */
int hooked_effect(const gimple *stmt);

/* For after inlining, which copies such a statement and may show what its object is called. */
void complete_model(gimple *hook);

/* Has the hook raise the floor first. */
void mark_model_stale(gimple *hook);

void emit_mark(gimple *stmt, location_t location, const char *mark);
void emit_locked_mark(gimple *stmt, location_t location, tree lock);

/* For --trace. */
void emit_block(gimple *stmt, location_t location);
void emit_indirect_call(gimple *stmt, location_t location, tree callee);

/* Finds the context, which it returns, and pushes a frame to its ring. */
tree emit_context(gimple *stmt, location_t location);

/* Returns what emit_callback_end() needs. */
tree emit_callback(gimple *stmt, location_t location, unsigned int kind, tree object, tree floor,
		   tree function);
void emit_callback_end(gimple *stmt, location_t location, unsigned int kind, tree object, tree token);
bool is_callback_end(const gimple *stmt);

/* The assembler macros of the same names. */
void emit_may_release(gimple *stmt, location_t location);
void emit_may_acquire(gimple *stmt, location_t location, tree context, const std::string &cause);
void emit_own_cpu(gimple *stmt, location_t location, tree context);
tree emit_get_floor(gimple *stmt, location_t location, tree context);
void emit_hand_over(gimple *stmt, location_t location, tree context, tree callee, bool returning);
void emit_take_over(gimple *stmt, location_t location, tree context, tree callee, bool returning,
		    const std::string &cause);

#endif
