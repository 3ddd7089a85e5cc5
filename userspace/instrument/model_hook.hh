/* SPDX-License-Identifier: GPL-2.0 */
/* The calls of __ksan_model(), which the first pass adds and the second completes. */
#ifndef KSAN_INSTRUMENT_MODEL_HOOK_HH
#define KSAN_INSTRUMENT_MODEL_HOOK_HH

#include "gcc.hh"

/* The arguments of __ksan_model(), except the site flag. */
struct model_call {
	unsigned int effect;	/* with its KSAN_CALL_* flags */
	tree object;
	tree detail;
	tree success;
	std::string name;
};

/* Inserts the hook before @stmt. */
void emit_model(gimple *stmt, location_t location, const struct model_call &call);

/* The effect that @stmt reports if emit_model() made it, else -1. */
int hooked_effect(const gimple *stmt);

/*
 * Gives the hook its site flag, and its lock's name if it had none. This must wait until
 * after inlining, which copies the call and may show what its object is called.
 */
void complete_model(gimple *call);

/* Has the hook raise the floor first, as the code before it has not. */
void mark_model_stale(gimple *call);

#endif
