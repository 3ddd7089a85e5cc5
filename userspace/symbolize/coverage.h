/* SPDX-License-Identifier: GPL-2.0 */
/* Prints which instrumented lines ran, and which touched shared data. */
#ifndef KSAN_COVERAGE_H
#define KSAN_COVERAGE_H

#include "symbolize.h"

enum coverage_format {
	COVERAGE_TEXT,
	COVERAGE_JSON,
	COVERAGE_LCOV,
};

/* Prints the sum of the @listings that are copies of ksan's coverage file. */
void print_coverage(const GPtrArray *listings, struct symbolizer *symbolizer,
		    enum coverage_format format);

#endif
