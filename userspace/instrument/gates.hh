/* SPDX-License-Identifier: GPL-2.0 */
/* Gates, and the fast copies that run while they are closed. */
#ifndef KSAN_INSTRUMENT_GATES_HH
#define KSAN_INSTRUMENT_GATES_HH

#include "sites.hh"

/*
 * Emits each of @sites. If there is a @start, the code from there on gets gates and
 * fast copies too. SSA form must be up to date. Returns the blocks of the fast copies.
 */
std::vector<basic_block> emit_sites_and_gates(const std::vector<site_call> &sites, gimple *start);

#endif
