// SPDX-License-Identifier: GPL-2.0
/* Never loaded: compiled.test looks at its types and its code. */

#include <linux/blk-mq.h>
#include <linux/buffer_head.h>
#include <linux/fs.h>
#include <linux/input.h>
#include <linux/jbd2.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/netdevice.h>
#include <linux/pci.h>
#include <linux/perf_event.h>
#include <linux/random.h>
#include <linux/sched.h>
#include <linux/tty.h>
#include <linux/usb.h>
#include <net/tcp.h>

static __used int load(const int *pointer)
{
	return *pointer;
}

/* All of a macro's code is on one line, so GCC sees no change of line where a cold part starts. */
#define DEFINE_STORE(name) static __used void name(int *pointer) { *pointer = __LINE__; }

DEFINE_STORE(store_first)
DEFINE_STORE(store_second)

#pragma GCC diagnostic ignored "-Wvla"

/* Its type has no name, and its second member no fixed offset. */
static __used int load_behind_variable_array(int length, void *memory)
{
	struct {
		char bytes[length];
		int word;
	} *record = memory;

	get_random_bytes(record, length);
	return record->word;
}

MODULE_DESCRIPTION("Types and code for the tests of ksan");
MODULE_LICENSE("GPL");
