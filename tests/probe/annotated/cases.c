// SPDX-License-Identifier: GPL-2.0
/*
 * Two threads run the two sides of each case, for as long as the module is loaded. Only
 * the functions whose names start with "racy" may be reported.
 */

#include <linux/kfifo.h>
#include <linux/kthread.h>
#include <linux/module.h>

#include "library.h"

#define SHARED(x) (*(__volatile__ typeof(x) *)&(x))
#define USE(x) ({ asm volatile("" : : "r"(x)); })

static long by_macro __used, against_macro __used, by_callback __used, by_import __used;
static DEFINE_KFIFO(fifo, int, 16);
static DEFINE_KFIFO(misused, int, 16);

static noinline void macro_write(void)
{
	SHARED(by_macro) = 1;
}

static noinline void macro_read(void)
{
	USE(SHARED(by_macro));
}

static noinline void racy_plain_write(void)
{
	against_macro = 1;
}

static noinline void racy_macro_read(void)
{
	USE(SHARED(against_macro));
}

static noinline void fifo_write(void)
{
	kfifo_put(&fifo, 1);
}

static noinline void fifo_read(void)
{
	int item;

	if (kfifo_get(&fifo, &item))
		USE(item);
}

static noinline void racy_fifo_reader(void)
{
	kfifo_skip(&misused);
}

static noinline void callback_write(void)
{
	by_callback++;
}

static noinline void callback_read(void)
{
	USE(by_callback);
}

static noinline void import_write(void)
{
	library_write_begin();
	by_import++;
	library_write_end();
}

static noinline void import_read(void)
{
	unsigned int start = library_read_begin();

	USE(by_import);
	USE(library_read_retry(start));
}

static int write_all(void *unused)
{
	while (!kthread_should_stop()) {
		macro_write();
		racy_plain_write();
		fifo_write();
		racy_fifo_reader();
		library_write(callback_write);
		import_write();
		cond_resched();
	}
	return 0;
}

static int read_all(void *unused)
{
	while (!kthread_should_stop()) {
		macro_read();
		racy_macro_read();
		fifo_read();
		racy_fifo_reader();
		library_read(callback_read);
		import_read();
		cond_resched();
	}
	return 0;
}

static struct task_struct *reader, *writer;

static int __init cases_init(void)
{
	reader = kthread_run_on_cpu(read_all, NULL, 0, "cases/%u");
	if (IS_ERR(reader))
		return PTR_ERR(reader);

	writer = kthread_run_on_cpu(write_all, NULL, 1, "cases/%u");
	if (IS_ERR(writer))
		kthread_stop(reader);
	return PTR_ERR_OR_ZERO(writer);
}

static void __exit cases_exit(void)
{
	kthread_stop(reader);
	kthread_stop(writer);
}

module_init(cases_init);
module_exit(cases_exit);

MODULE_DESCRIPTION("Races that the source allows, for the tests of ksan-probe");
MODULE_LICENSE("GPL");
