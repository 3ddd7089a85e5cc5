/* SPDX-License-Identifier: GPL-2.0 */
/* __data_racy as an attribute, where it must not change a member's type. */
#ifndef KSAN_INSTRUMENT_DATA_RACY_HH
#define KSAN_INSTRUMENT_DATA_RACY_HH

#include "gcc.hh"

/* The callback for PLUGIN_ATTRIBUTES. */
void register_data_racy(void *, void *);

/*
 * Makes the accesses to such members and variables volatile. That must come before
 * analyse_privacy(), which tells by it whether a variable is read as a flag.
 */
void mark_data_racy(void);

#endif
