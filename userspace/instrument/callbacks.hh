/* SPDX-License-Identifier: GPL-2.0 */
/* Which functions may be callbacks of the kernel. */
#ifndef KSAN_INSTRUMENT_CALLBACKS_HH
#define KSAN_INSTRUMENT_CALLBACKS_HH

#include "gcc.hh"

/* Notes the handlers in the file's tables of operations, and the module's init and exit. */
void find_handlers(void);

/* The KSAN_CALLBACK_* that @function may be, or 0. */
unsigned int callback_kind(tree function);

#endif
