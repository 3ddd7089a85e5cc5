/* SPDX-License-Identifier: GPL-2.0 */
/* The code of a site and of a gate. */
#ifndef KSAN_INSTRUMENT_SITES_HH
#define KSAN_INSTRUMENT_SITES_HH

#include "gcc.hh"

/* Defines a zeroed struct ksan_site_flag, and returns its address. */
tree new_site_flag(void);

/* Ends @block with a test that is true while @gate is open. */
void emit_gate(basic_block block, tree gate);

/* The arguments of the hook of an access, and where its call goes. */
struct site_call {
	gimple *anchor;
	location_t location;
	tree address;
	tree size;
	tree type;
	std::string name;
};

/* Emits a call of the access hook that runs while the site is enabled. @gate may be null. */
void emit_site(const site_call &site, tree gate);

#endif
