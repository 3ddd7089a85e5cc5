// SPDX-License-Identifier: GPL-2.0
/* The same race, from each context. */

#include <linux/uaccess.h>

#include "litmus.h"

static int word __used;

static void store_word(void)
{
	word = 1;					/* races: write 4 */
}

static void load_in_thread(void)
{
	use(word);					/* races: read 4 */
}

RACY(kthread, KTHREAD(store_word), KTHREAD(load_in_thread), .caught = true);

static void load_in_syscall(void)
{
	use(word);					/* races: read 4 */
}

RACY(syscall, KTHREAD(store_word), SYSCALL(load_in_syscall));

static void load_in_softirq(void)
{
	use(word);					/* races: read 4 */
}

RACY(softirq, KTHREAD(store_word), SOFTIRQ(load_in_softirq));

static void load_in_hardirq(void)
{
	use(word);					/* races: read 4 */
}

RACY(hardirq, KTHREAD(store_word), HARDIRQ(load_in_hardirq));

static void load_in_nmi(void)
{
	use(word);					/* races: read 4 */
}

RACY(nmi, KTHREAD(store_word), NMI(load_in_nmi));

static void update_interrupted(void)
{
	word++;						/* races: write 4 */
}

RACY(softirq_on_its_task, KTHREAD(update_interrupted), SOFTIRQ(load_in_softirq),
	.one_cpu = true, .caught = true);
RACY(hardirq_on_its_task, KTHREAD(update_interrupted), HARDIRQ(load_in_hardirq),
	.one_cpu = true, .caught = true);
RACY(nmi_on_its_task, KTHREAD(update_interrupted), NMI(load_in_nmi),
	.one_cpu = true, .caught = true);

/* The second unsafe_get_user() faults if the hook left user access closed. */
static void store_in_user_access(void)
{
	const char __user *bytes = litmus_user_bytes;
	char byte;

	if (!user_access_begin(bytes, 1))
		return;
	unsafe_get_user(byte, bytes, out);
	word = byte;					/* races: write 4 */
	barrier();
	unsafe_get_user(byte, bytes, out);
	use(byte);
out:
	user_access_end();
}

RACY(user_access, SYSCALL(store_in_user_access), KTHREAD(load_in_thread), .caught = true);
