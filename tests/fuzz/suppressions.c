// SPDX-License-Identifier: GPL-2.0
/* Suppression files, matched against one report. */

#include <string.h>

#include "earlier.h"
#include "fuzz.h"
#include "suppress.h"

/* The symbolizer must stay alive, because it owns the places of the report's frames. */
struct symbolizer *symbolizer;

static struct input *one_report(void)
{
	static char text[] =
		"ksan-reports version=2 release=6.12 offset=0x0 session=1\n"
		"report 1 kind=data-race evidence=caught count=1 accesses=1\n"
		"image 1 name=driver part=core base=0x1000 size=0x1000\n"
		"access write=1 size=4 address=0x8 context=hardirq name=box.count variable=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa frames=1\n"
		"frame 0x0000000000001010 image=1\n"
		"end 1\n";
	FILE *file = fmemopen(text, strlen(text), "r");
	struct input *input = input_new();

	input_parse(input, file, "fixed");
	fclose(file);
	symbolizer = imageless_symbolizer();
	analyse_reports(input, symbolizer);
	g_assert(input->reports->len == 1);
	return input;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	g_autoptr(GPtrArray) rules = NULL;
	static struct input *input;

	g_ptr_array_add(paths, (char *)as_file(data, size));
	if (!input)
		input = one_report();
	rules = suppressions_read(paths);
	suppressions_match(rules, input->reports->pdata[0]);
	suppressions_print_counts(rules);
	return 0;
}
