// SPDX-License-Identifier: GPL-2.0
/* Raw reports and listings, from the parser to each kind of output. */

#include "coverage.h"
#include "earlier.h"
#include "fuzz.h"
#include "listing.h"
#include "print.h"
#include "symbolize.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct symbolizer *symbolizer = imageless_symbolizer();
	FILE *file = fopen(as_file(data, size), "re");
	struct input *input = input_new();

	input_parse(input, file, "input");
	fclose(file);
	g_assert(input->problems->len <= MAX_PROBLEMS + 1);

	analyse_reports(input, symbolizer);
	print_groups(input->reports);
	print_summary(input->reports, &(struct left_out) { .lost = input_lost(input) });
	write_sarif(stdout, input->reports, true);
	for (unsigned int i = 0; i < input->reports->len; i++)
		print_json(input->reports->pdata[i]);

	listings_resolve(input->listings);
	for (unsigned int i = 0; i < input->listings->len; i++) {
		symbolize_listing(symbolizer, input->listings->pdata[i]);
		print_listing_text(input->listings->pdata[i]);
		print_listing_json(input->listings->pdata[i]);
	}
	print_coverage(input->listings, symbolizer, COVERAGE_LCOV);

	input_free(input);
	imageless_symbolizer_free(symbolizer);
	return 0;
}
