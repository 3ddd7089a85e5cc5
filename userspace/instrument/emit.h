/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_EMIT_H
#define KSAN_INSTRUMENT_EMIT_H

#include "gcc.h"

/* Keeps the hooks' declarations from GCC's garbage collector. */
extern const ggc_root_tab emit_roots[];

/* The runtime hears of an access if its site is on. All go before @stmt. */
void emit_site(gimple *stmt, location_t location, tree address, tree size, tree type);

/* Tells the runtime of a modelled call, before @stmt. */
void emit_model(gimple *stmt, location_t location, unsigned int model, tree object, tree result);

/* Finds the context and pushes a history record at the start of the function. */
void emit_entry(void);

/* A statement to emit code before, so that it runs right after @stmt. */
gimple *anchor_after(gimple *stmt);

#endif
