// SPDX-License-Identifier: GPL-2.0
/* A seqlock that another module uses, and whose own module is not probed. */

#include <linux/module.h>
#include <linux/seqlock.h>

#include "library.h"

static DEFINE_SEQLOCK(lock);

/* It does not wait for a writer, since one that stalls would keep every reader out. */
unsigned int library_read_begin(void)
{
	return raw_seqcount_begin(&lock.seqcount);
}
EXPORT_SYMBOL_GPL(library_read_begin);

bool library_read_retry(unsigned int start)
{
	return read_seqretry(&lock, start);
}
EXPORT_SYMBOL_GPL(library_read_retry);

void library_write_begin(void)
{
	write_seqlock(&lock);
}
EXPORT_SYMBOL_GPL(library_write_begin);

void library_write_end(void)
{
	write_sequnlock(&lock);
}
EXPORT_SYMBOL_GPL(library_write_end);

bool library_read(void (*function)(void))
{
	unsigned int start = library_read_begin();

	function();
	return library_read_retry(start);
}
EXPORT_SYMBOL_GPL(library_read);

void library_write(void (*function)(void))
{
	library_write_begin();
	function();
	library_write_end();
}
EXPORT_SYMBOL_GPL(library_write);

MODULE_DESCRIPTION("A seqlock for the tests of ksan-probe");
MODULE_LICENSE("GPL");
