// SPDX-License-Identifier: GPL-2.0
/* Exempts a lock from lockdep, which counts for every module that is loaded. So its cases run last. */

#include <linux/rwsem.h>

#include "bugs.h"

static char *run = "";
module_param(run, charp, 0);

static DEFINE_MUTEX(tree);
static DEFINE_MUTEX(leaf);

static noinline void __init exempt(struct mutex *mutex)
{
	lockdep_set_novalidate_class(mutex);
}

static noinline void take_in_both_orders(void)
{
	lock_pair(&tree, &leaf);	/* shows: exempt_too_early */
	lock_pair(&leaf, &tree);	/* shows: exempt_too_early */
}

#ifdef lockdep_set_notrack_class
static DECLARE_RWSEM(untracked);

static void begin_read(struct work_struct *work)
{
	down_read(&untracked);
}

static noinline void pass_untracked_on(void)
{
	static DECLARE_WORK(work, begin_read);

	lockdep_set_notrack_class(&untracked);
	schedule_work(&work);
	flush_work(&work);
	up_read(&untracked);
}
#else
static void pass_untracked_on(void)
{
}
#endif

static int __init exempting_init(void)
{
	if (!strcmp(run, "exempt_in_init")) {
		exempt(&tree);
		take_in_both_orders();
	} else if (!strcmp(run, "exempt_for_client")) {
		exempt(&client_mutex);
		take_client_in_both_orders();
	} else if (!strcmp(run, "exempt_from_owner")) {
		pass_untracked_on();
	} else {
		take_in_both_orders();
	}
	return 0;
}

static void __exit exempting_exit(void)
{
}

module_init(exempting_init);
module_exit(exempting_exit);

MODULE_DESCRIPTION("Exempts locks from lockdep, for the tests of ksan");
MODULE_LICENSE("GPL");
