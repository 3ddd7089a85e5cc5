// SPDX-License-Identifier: GPL-2.0
/* The saved lists of sites that ksan-probe --load reads. One that it takes, it has whole. */

#include <string.h>

#include "../../userspace/probe/saved.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(GByteArray) list = list_read(as_file(data, size));

	g_assert(!list || (list->len == size && !memcmp(list->data, data, size)));
	return 0;
}
