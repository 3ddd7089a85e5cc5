/* SPDX-License-Identifier: GPL-2.0 */
/* Looks into the modules that a module depends on. */
#ifndef KSAN_DEPENDS_H
#define KSAN_DEPENDS_H

#include "map.h"

/* Takes out of @map's foreign functions those that are shown to leave seqlock sections alone. */
void depends_read(struct map *map, const char *source);

#endif
