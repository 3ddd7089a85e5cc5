/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_PLAN_H
#define KSAN_PLAN_H

#include "earlier.h"

/* Where the present builds of modules are. */
struct builds {
	struct locator *locator;
	char **paths;		/* the user's, searched by name */
	bool running;		/* a loaded module's own build comes first */
};

/* What ksan's replay file takes for the race in @report. Complains and returns NULL. */
char *plan_replay(const struct json_object *report, const struct builds *builds);

#endif
