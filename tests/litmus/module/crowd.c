// SPDX-License-Identifier: GPL-2.0
/* Many tasks. These are kernel threads, since an emulator is slow to fork processes. */

#include <linux/completion.h>
#include <linux/kthread.h>

#include "crowd.h"

static struct task_struct *members[2048];
static unsigned int nr_members;
static DECLARE_COMPLETION(arrived);

static int member_main(void *unused)
{
	complete(&arrived);
	set_current_state(TASK_IDLE);
	while (!kthread_should_stop()) {
		schedule();
		set_current_state(TASK_IDLE);
	}
	__set_current_state(TASK_RUNNING);
	return 0;
}

int crowd_resize(unsigned int count)
{
	if (count > ARRAY_SIZE(members))
		return -EINVAL;

	while (nr_members > count)
		kthread_stop(members[--nr_members]);
	while (nr_members < count) {
		struct task_struct *member = kthread_run(member_main, NULL, "crowd");

		if (IS_ERR(member))
			return PTR_ERR(member);
		members[nr_members++] = member;
		wait_for_completion(&arrived);
	}
	return 0;
}
