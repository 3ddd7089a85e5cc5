/* SPDX-License-Identifier: GPL-2.0 */
/* Gives the code that reports can point at a line of its own function. */
#ifndef KSAN_INSTRUMENT_LINES_HH
#define KSAN_INSTRUMENT_LINES_HH

/* Registers the pass that completes each function's line table. */
void register_lines_pass(const char *plugin);

#endif
