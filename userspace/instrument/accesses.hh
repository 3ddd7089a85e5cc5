/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_ACCESSES_HH
#define KSAN_INSTRUMENT_ACCESSES_HH

/* Gives each access of the current function a site; only assertions, if it is not @watched. */
void instrument_accesses(bool watched);

#endif
