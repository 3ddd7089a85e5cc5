// SPDX-License-Identifier: GPL-2.0

#include "bugs.h"

static const struct bug_case *const after_last __used __section(BUG_TABLE);
