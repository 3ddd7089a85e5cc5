/* SPDX-License-Identifier: GPL-2.0 */
/* Fills the map from the kernel's own tables and sections. */
#ifndef KSAN_TABLES_H
#define KSAN_TABLES_H

#include "map.h"

/* Notes the code that is patched, may fault or is closed to kprobes. Complains if it fails. */
bool tables_read(struct map *map);

#endif
