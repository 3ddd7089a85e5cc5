/* SPDX-License-Identifier: GPL-2.0 */
/* Finds annotations and volatile variables in the DWARF entries of a unit. */
#ifndef KSAN_SCOPES_H
#define KSAN_SCOPES_H

#include "unit.h"

/* Reads the functions and variables of @unit, into its map and the lines of its files. */
void scopes_read(struct unit *unit);

#endif
