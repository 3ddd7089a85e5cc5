/* SPDX-License-Identifier: GPL-2.0 */
/* By its name and that of this header, ksan takes this function for one of the kernel's lock calls. */
#ifndef _BUGS_SPINLOCK_API_H
#define _BUGS_SPINLOCK_API_H

/* An @interrupt comes after the call's hook, and before it has masked interrupts. */
static inline void _raw_spin_lock_late_irq(raw_spinlock_t *lock,
					   enum hrtimer_restart (*interrupt)(struct hrtimer *timer))
{
	in_hrtimer(interrupt);
	raw_spin_lock_irq(lock);
}

#endif
