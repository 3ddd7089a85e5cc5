// SPDX-License-Identifier: GPL-2.0
/* Earlier runs, raw or JSON, as --baseline and ksan-replay read them. */

#include "baseline.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	struct symbolizer *symbolizer = imageless_symbolizer();

	g_ptr_array_add(paths, (char *)as_file(data, size));
	g_hash_table_unref(baseline_read(paths, symbolizer));
	imageless_symbolizer_free(symbolizer);
	return 0;
}
