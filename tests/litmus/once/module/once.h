/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A case is two functions, each called once in a thread of its own. To add one,
 * write the functions and then a line such as
 *
 *	RACY(name, one, other, .order = EITHER_ORDER);
 *
 * A racy case owns the two "races:" marks between the case before it and itself.
 *
 * The sides take turns by counting steps, which ksan cannot see and which order
 * nothing: they neither hide a race nor help a correct case. The final count
 * proves that every access was made.
 */
#ifndef _ONCE_H
#define _ONCE_H

#include <linux/atomic.h>
#include <linux/delay.h>
#include <linux/jiffies.h>
#include <linux/slab.h>

#include "case.h"

#define PATIENCE	(10 * HZ)
#define SPOILT		1000000

/* The empty statements keep the compiler from moving or merging the "const" call. */
static __always_inline int tally(enum once_tally which, int more)
{
	int sum;

	asm volatile("" : "+r"(more) : : "memory");
	sum = tally_unseen(which, more);
	asm volatile("" : "+r"(sum) : : "memory");
	return sum;
}

static __always_inline void step(void)
{
	tally(STEPS, 1);
}

static __always_inline bool at_step(int count)
{
	return tally(STEPS, 0) == count;
}

/* Fails the run, and ends its waits, if the case did not take the course that it is about. */
static __always_inline void expect(bool condition)
{
	if (!condition)
		tally(STEPS, SPOILT);
}

#define poll_until(condition, pause)						\
	do {									\
		unsigned long deadline = jiffies + PATIENCE;			\
										\
		while (!(condition)) {						\
			if (time_after(jiffies, deadline)) {			\
				expect(false);					\
				break;						\
			}							\
			pause;							\
		}								\
	} while (0)

#define sleep_until(condition)	poll_until(condition, usleep_range(700, 800))
#define spin_until(condition)	poll_until(condition, udelay(200))
#define await(count)		sleep_until(tally(STEPS, 0) >= (count))
#define spin_await(count)	spin_until(tally(STEPS, 0) >= (count))

/* Makes the compiler load a value, and touches no other memory. */
static __always_inline void use(unsigned long value)
{
	asm volatile("" : : "r"(value));
}

/* Plain accesses. They are macros so that a report has the line of the case. */
#define load(place)	({ use(place); step(); })
#define store(place)	({ (place) = 1; step(); })
#define update(place)	({ (place)++; step(); })

/* For small objects, so that no case needs an error path. */
#define GFP_SURE (GFP_KERNEL | __GFP_NOFAIL)

/*
 * The second side of a case whose first starts the other context itself. It is
 * known by its type and gets no thread, since a thread's end may order things.
 */
static inline bool nobody(void)
{
	return false;
}

/*
 * Entry from the core kernel orders all that came before it, so no side begins
 * until all have entered.
 */
#define ONCE(id, kind, count, each, ...)					\
	static void side_##id(unsigned int index, bool waits)			\
	{									\
		tally(ARRIVALS, 1);						\
		sleep_until(tally(ARRIVALS, 0) == (count));			\
		if (waits)							\
			await(1);						\
		each(index);							\
	}									\
	static const struct once_case case_##id = {				\
		#id, kind, side_##id, count, __VA_ARGS__				\
	};									\
	ONCE_ENTRY(entry_##id) = &case_##id

#define PAIR(id, kind, one, other, ...)						\
	static void pair_##id(unsigned int index)				\
	{									\
		if (index)							\
			other();						\
		else								\
			one();							\
	}									\
	ONCE(id, kind, __same_type(other, nobody) ? 1 : 2, pair_##id, __VA_ARGS__)

/* Reported in every round, as that kind. */
#define RACY(id, one, other, ...)	PAIR(id, "data-race", one, other, __VA_ARGS__)
#define FREED(id, one, other, ...)	PAIR(id, "use-after-free", one, other, __VA_ARGS__)

/* A race beyond what the clocks can prove. It must at least be a suspect. */
#define UNPROVEN(id, one, other, ...)	PAIR(id, "unproven", one, other, __VA_ARGS__)

/* Never reported. Each of a crowd's @count sides is given its index. */
#define CORRECT(id, one, other, ...)	PAIR(id, "correct", one, other, __VA_ARGS__)
#define CROWD(id, count, each, ...)	ONCE(id, "correct", count, each, __VA_ARGS__)

/* Run by name, by a test of its own. */
#define SPECIAL(id, one, other, ...)	PAIR(id, "special", one, other, __VA_ARGS__)

/* A correct case of two sections, which each side enters and leaves in its own way. */
#define SECTIONS(id, enter, leave, other_enter, other_leave, ...)		\
	static int id##_data __used;						\
	static void id##_one(void)						\
	{									\
		enter;								\
		update(id##_data);						\
		leave;								\
	}									\
	static void id##_other(void)						\
	{									\
		other_enter;							\
		update(id##_data);						\
		other_leave;							\
	}									\
	CORRECT(id, id##_one, id##_other, .order = EITHER_ORDER, __VA_ARGS__)

/* A correct case in which one side writes and then gives, and the other takes and then writes. */
#define HANDOVER(id, give, take, ...)						\
	static int id##_data __used;						\
	static void id##_giver(void)						\
	{									\
		update(id##_data);						\
		give;								\
	}									\
	static void id##_taker(void)						\
	{									\
		take;								\
		update(id##_data);						\
	}									\
	CORRECT(id, id##_giver, id##_taker, .order = IN_TURN, __VA_ARGS__)

#endif
