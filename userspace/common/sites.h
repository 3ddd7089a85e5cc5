/* SPDX-License-Identifier: GPL-2.0 */
/* Lists the sites of an instrumented module from its file. */
#ifndef KSAN_SITES_H
#define KSAN_SITES_H

#include "image.h"

struct object;

/**
 * module_sites() - list the instrumented accesses in one part of a module
 * @object: the module
 * @part: PART_CORE or PART_INIT
 *
 * Return: an array, for g_array_unref(), with a uint64_t for each call of the access hook: the
 * offset of its return address from the start of the part.
 */
GArray *module_sites(struct object *object, enum part part);

#endif
