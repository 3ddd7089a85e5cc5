/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_BYPASS_HH
#define KSAN_INSTRUMENT_BYPASS_HH

#include "gcc.hh"

/* Takes out of @copies, which have no sites, the upkeep of @context that only sites need. */
void lighten_copies(const std::vector<basic_block> &copies, tree context);

#endif
