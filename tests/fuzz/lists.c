// SPDX-License-Identifier: GPL-2.0
/* Fuzzes the reader of ksan-probe --load. A list that it accepts must equal the input. */

#include <string.h>

#include "../../userspace/probe/saved.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(GByteArray) list = list_read(as_file(data, size));

	g_assert(!list || (list->len == size && !memcmp(list->data, data, size)));
	return 0;
}
