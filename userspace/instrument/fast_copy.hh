/* SPDX-License-Identifier: GPL-2.0 */
/* Removes work from the fast copies that gates.cc has made. */
#ifndef KSAN_INSTRUMENT_FAST_COPY_HH
#define KSAN_INSTRUMENT_FAST_COPY_HH

#include "gcc.hh"

/* Has the blocks in @copies raise the floor of @context only before code that reads it. */
void defer_floor_updates(const std::vector<basic_block> &copies, tree context);

#endif
