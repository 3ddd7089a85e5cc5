/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_GUARDS_HH
#define KSAN_INSTRUMENT_GUARDS_HH

#include "emit.hh"

/*
 * Puts each of @sites behind its switch. If there is a @start, the code from
 * there on gets gates too. SSA form must be up to date. Returns the blocks of
 * the copies that have no sites.
 */
std::vector<basic_block> emit_guarded(const std::vector<site_call> &sites, gimple *start);

#endif
