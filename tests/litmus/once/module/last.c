// SPDX-License-Identifier: GPL-2.0
/* Ends the table of cases. */

#include "case.h"

ONCE_ENTRY(after_last);
