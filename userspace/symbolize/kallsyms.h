/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the kernel's symbol list, for when there is no vmlinux. */
#ifndef KSAN_KALLSYMS_H
#define KSAN_KALLSYMS_H

#include "symtab.h"

/* Both return the kernel's symbols at their offsets from its start, or NULL. */

/* Reads the user's saved /proc/kallsyms or System.map, and complains if it is of no use. */
struct symtab *kallsyms_read(const char *path);

/* Looks for a list that is known to belong to the kernel of @session. */
struct symtab *kallsyms_find(const struct session *session);

#endif
