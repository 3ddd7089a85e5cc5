// SPDX-License-Identifier: GPL-2.0
/* The NULL that ends the table of cases. */

#include "litmus.h"

static const struct litmus_case *const after_last __used __section(LITMUS_TABLE);
