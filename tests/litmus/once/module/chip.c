// SPDX-License-Identifier: GPL-2.0
/* A driver's core, which two of its files include. It is not compiled alone. */

#include <linux/completion.h>

struct chip {
	int id;
	struct completion done;
};
