/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KSAN_FUZZ_H
#define KSAN_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds @data, until the next call. */
const char *as_file(const uint8_t *data, size_t size);

/* One that finds no images, and looks for none. */
struct symbolizer *imageless_symbolizer(void);
void imageless_symbolizer_free(struct symbolizer *symbolizer);

#endif
