// SPDX-License-Identifier: GPL-2.0
/* Assertions that marked accesses break. One that forbids reads is shown as a write. */

#include <linux/delay.h>
#include <linux/kcsan-checks.h>

#include "litmus.h"

static int asserted __used;

static void read_asserted(void)
{
	use(READ_ONCE(asserted));			/* races: read 4 */
}

static void write_asserted(void)
{
	WRITE_ONCE(asserted, READ_ONCE(asserted) + 1);	/* races: write 4 */
}

static void assert_writer(void)
{
	ASSERT_EXCLUSIVE_WRITER(asserted);		/* races: read 4 */
}

static void assert_access(void)
{
	ASSERT_EXCLUSIVE_ACCESS(asserted);		/* races: write 4 */
}

static void assert_bits(void)
{
	ASSERT_EXCLUSIVE_BITS(asserted, 0xff);		/* races: read 4 */
	use(READ_ONCE(asserted) & 0xff);
}

static void assert_writer_scoped(void)
{
	ASSERT_EXCLUSIVE_WRITER_SCOPED(asserted);	/* races: read 4 */
	udelay(20);
}

static void assert_access_scoped(void)
{
	ASSERT_EXCLUSIVE_ACCESS_SCOPED(asserted);	/* races: write 4 */
	udelay(20);
}

BROKEN(exclusive_writer, KTHREAD(assert_writer), KTHREAD(write_asserted));
BROKEN(exclusive_access, KTHREAD(assert_access), KTHREAD(read_asserted));
BROKEN(exclusive_bits, KTHREAD(assert_bits), KTHREAD(write_asserted));
BROKEN(exclusive_writer_scoped, KTHREAD(assert_writer_scoped), KTHREAD(write_asserted));
BROKEN(exclusive_access_scoped, KTHREAD(assert_access_scoped), KTHREAD(read_asserted));
