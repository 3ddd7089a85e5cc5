/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A plain read needs no barrier to acquire from code that ran on the same CPU, if the reader keeps
 * that code off the CPU. Unseen code can write only memory that is not private, so only reads of
 * such memory may acquire from it.
 */
#ifndef KSAN_INSTRUMENT_CPU_READS_HH
#define KSAN_INSTRUMENT_CPU_READS_HH

#include "sync_points.hh"

/* Those reads of the current function that may be the first since the context came to own its CPU. */
std::vector<gimple *> find_cpu_reads(const std::vector<sync_point> &syncs);

void emit_cpu_reads(const std::vector<gimple *> &reads, tree context);

#endif
