/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_SITES_H
#define KSAN_SITES_H

#include "image.h"

struct object;

/*
 * Where one part of a rebuilt module watches an access: the uint64_t offset, from the
 * start of the part, of each address that the hook returns to.
 */
GArray *module_sites(struct object *object, enum part part);

#endif
