/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_INSTRUMENT_ACCESSES_HH
#define KSAN_INSTRUMENT_ACCESSES_HH

#include "emit.hh"

struct accesses {
	std::vector<site_call> sites;
	std::vector<gcall *> needless;	/* the kernel's annotations that the sites stand for */
};

/* Anchors each access of the current function; only assertions, if it is not @watched. */
struct accesses find_accesses(bool watched);

#endif
