// SPDX-License-Identifier: GPL-2.0
/* Exempts a lock from lockdep, which counts for every module that is loaded. So its cases run last. */

#include <linux/rwsem.h>

#include "bugs.h"

static char *run = "";
module_param(run, charp, 0);

static noinline bool __init exempt(struct mutex *mutex)
{
#ifdef lock_set_cmp_fn
	lock_set_cmp_fn(mutex, any_order, NULL);
	return true;
#else
	return false;
#endif
}

static noinline void take_in_both_orders(bool (*exempt)(struct mutex *mutex))
{
	static struct mutex peers[2];

	in_both_orders(peers, exempt);	/* shows: exempt_too_early */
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

#ifdef lock_set_cmp_fn
static struct lock_class_key node_key;

static noinline void make_root(struct mutex *root)
{
	mutex_init(root);
	lockdep_set_class(root, &node_key);
	lock_set_cmp_fn(root, any_order, NULL);
}

static noinline void make_child(struct mutex *child)
{
	mutex_init(child);
	lockdep_set_class(child, &node_key);
}

static void take_children_in_both_orders(void)
{
	static struct mutex root, children[2];

	make_root(&root);
	make_child(&children[0]);
	make_child(&children[1]);
	lock_pair(&children[0], &children[1]);
	lock_pair(&children[1], &children[0]);
}
#else
static void take_children_in_both_orders(void)
{
}
#endif

static int __init exempting_init(void)
{
	if (!strcmp(run, "exempt_for_client"))
		take_client_in_both_orders(exempt);
	else if (!strcmp(run, "exempt_from_owner"))
		pass_untracked_on();
	else if (!strcmp(run, "exempt_with_class"))
		take_children_in_both_orders();
	else
		take_in_both_orders(strcmp(run, "exempt_in_init") ? NULL : exempt);
	return 0;
}

static void __exit exempting_exit(void)
{
}

module_init(exempting_init);
module_exit(exempting_exit);

MODULE_DESCRIPTION("Exempts locks from lockdep, for the tests of ksan");
MODULE_LICENSE("GPL");
