/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_STEER_H
#define _KSAN_STEER_H

#include "watchpoint/catch.h"

/* Learns from the near misses of @event, and stalls it if that is worth the time. */
void ksan_steer(const struct ksan_event *event);

#endif
