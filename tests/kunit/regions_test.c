// SPDX-License-Identifier: GPL-2.0
/* What a seqlock read section makes of the reads in it. */

#include "context/regions.h"
#include "support.h"

static unsigned int count_plain_reads(struct ksan_regions *regions, unsigned int reads)
{
	unsigned int plain = 0, type;

	while (reads--) {
		type = 0;
		plain += ksan_regions_apply(regions, &type) && !(type & KSAN_ACCESS_MARKED);
	}
	return plain;
}

static void no_read_of_a_long_section_is_plain(struct kunit *test)
{
	struct ksan_regions regions = {};

	KUNIT_EXPECT_EQ(test, count_plain_reads(&regions, 10), 10);
	ksan_seq_read_begin(&regions);
	KUNIT_EXPECT_EQ(test, count_plain_reads(&regions, 4 * KSAN_SEQ_CREDIT), 0);
}

static struct kunit_case regions_cases[] = {
	KUNIT_CASE(no_read_of_a_long_section_is_plain),
	{}
};

static struct kunit_suite regions_suite = {
	.name = "regions",
	.test_cases = regions_cases,
};

kunit_test_suite(regions_suite);
