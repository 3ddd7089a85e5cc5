/* SPDX-License-Identifier: GPL-2.0 */
/* Turns a report into a plan: the text that starts a replay of its race. */
#ifndef KSAN_PLAN_H
#define KSAN_PLAN_H

#include "earlier.h"

/* Where the present builds of modules are. */
struct builds {
	struct locator *locator;
	char **paths;		/* the user's, searched by name */
	bool running;		/* a loaded module's own build comes first */
};

/* Returns the text for ksan's replay file, or NULL after a complaint. */
char *plan_replay(const struct json_object *report, const struct builds *builds);

#endif
