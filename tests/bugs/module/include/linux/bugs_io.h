/* SPDX-License-Identifier: GPL-2.0 */
/* A header of the module's own, in a folder that has the name of one of the kernel's. */
#ifndef _BUGS_IO_H
#define _BUGS_IO_H

static inline void begin_io_for_another(struct rw_semaphore *rwsem)
{
	down_read(rwsem);
	rwsem_release(&rwsem->dep_map, _THIS_IP_);
#ifdef CONFIG_DEBUG_RWSEMS
	atomic_long_set(&rwsem->owner, 1);
#endif
}

#endif
