// SPDX-License-Identifier: GPL-2.0
/* Hands rwsems to a work item. Only this file has the annotations that say so. */

#include <linux/rwsem.h>

#include "bugs.h"
#include "include/linux/bugs_io.h"

static struct rw_semaphore *handed;

static void release_handed(struct work_struct *work)
{
	rwsem_acquire(&handed->dep_map, 0, 1, _THIS_IP_);
#ifdef CONFIG_DEBUG_RWSEMS
	atomic_long_set(&handed->owner, (long)current);
#endif
	up_write(handed);
}
static DECLARE_DELAYED_WORK(release_work, release_handed);

#ifdef CONFIG_LOCKDEP
static void disown(struct rw_semaphore *rwsem)
{
	rwsem_release(&rwsem->dep_map, _THIS_IP_);
}
#else
static void disown(struct rw_semaphore *rwsem)
{
}
#endif

static void handed_on_by_stub(void)
{
	static DECLARE_RWSEM(rwsem);

	down_write(&rwsem);
	handed = &rwsem;
	disown(&rwsem);
	schedule_delayed_work(&release_work, HZ / 50);
}
CORRECT_CASE(handed_on_by_stub, LOCKDEP_SILENT, hand_on_wait);

void hand_on(struct rw_semaphore *rwsem)
{
	handed = rwsem;
	rwsem_release(&rwsem->dep_map, _THIS_IP_);
	schedule_delayed_work(&release_work, HZ / 50);
}

void take_and_hand_on(struct rw_semaphore *rwsem)
{
	down_write(rwsem);
	hand_on(rwsem);
}

void hand_on_wait(void)
{
	flush_delayed_work(&release_work);
}

static DECLARE_RWSEM(io_rwsem);

static void begin_io(struct work_struct *work)
{
	begin_io_for_another(&io_rwsem);
}

static void handed_on_in_own_header(void)
{
	in_work(begin_io);
	up_read_non_owner(&io_rwsem);
}
CORRECT_CASE(handed_on_in_own_header, LOCKDEP_SILENT);
