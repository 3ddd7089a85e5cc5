/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The extent of seqlock read sections. The kernel's annotations end one at its first check,
 * but a reader may read on and check the same sequence number again.
 */
#ifndef KSAN_INSTRUMENT_SEQLOCKS_HH
#define KSAN_INSTRUMENT_SEQLOCKS_HH

/* Finds the functions of this file that check a parameter. Run it before inlining. */
void find_sequence_checkers(void);

/* Adds the hooks that tell where the current function's read sections go on. */
void instrument_seqlocks(void);

#endif
