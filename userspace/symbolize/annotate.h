/* SPDX-License-Identifier: GPL-2.0 */
/* Adds symbols to a raw file, so that it names its functions on any machine. */
#ifndef KSAN_ANNOTATE_H
#define KSAN_ANNOTATE_H

#include "parse.h"
#include "symbolize.h"

/* Prints the file at @path, which is all that @input has parsed, with its frames' symbols. */
void print_annotated(const char *path, const struct input *input, struct symbolizer *symbolizer);

#endif
