// SPDX-License-Identifier: GPL-2.0

#include <linux/minmax.h>

#include "lib/clock.h"

enum ksan_order ksan_clock_order(const struct ksan_clock *clock, u32 context, u64 time)
{
	unsigned int i;

	for (i = 0; i < KSAN_CLOCK_SLOTS; i++)
		if (clock->contexts[i] == context && time <= clock->times[i])
			return KSAN_ORDERED;
	return time <= clock->floor ? KSAN_BELOW_FLOOR : KSAN_CONCURRENT;
}

unsigned int ksan_clock_add(struct ksan_clock *clock, u32 context, u64 time, unsigned int slots)
{
	unsigned int oldest = 0, i;
	u64 lost;

	for (i = 0; i < slots; i++) {
		if (clock->contexts[i] == context) {
			clock->times[i] = max(clock->times[i], time);
			return 0;
		}
		if (clock->times[i] < clock->times[oldest])
			oldest = i;
	}

	lost = min(clock->times[oldest], time);
	if (time > lost) {
		clock->contexts[oldest] = context;
		clock->times[oldest] = time;
	}
	if (lost <= clock->floor)
		return 0;

	clock->floor = lost;
	return 1;
}

unsigned int ksan_clock_join(struct ksan_clock *clock, const struct ksan_clock *other, u32 owner,
			     unsigned int slots)
{
	unsigned int lost = 0, i;

	ksan_clock_raise(clock, other->floor);
	for (i = 0; i < slots; i++)
		if (other->contexts[i] && other->contexts[i] != owner)
			lost += ksan_clock_add(clock, other->contexts[i], other->times[i], slots);
	return lost;
}
