/* SPDX-License-Identifier: GPL-2.0 */
/* The memory accesses of a function, each of which gets a site. */
#ifndef KSAN_INSTRUMENT_ACCESSES_HH
#define KSAN_INSTRUMENT_ACCESSES_HH

#include "sites.hh"

struct accesses {
	std::vector<site_call> sites;
	std::vector<gcall *> redundant;	/* the kernel's annotations that the sites replace */
};

/* Anchors each access of the current function, or only its assertions if not @instrumented. */
struct accesses find_accesses(bool instrumented);

#endif
