/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ONCE_NEIGHBOUR_H
#define _ONCE_NEIGHBOUR_H

#include <linux/mutex.h>

struct chip;
struct twice;

void neighbour_finish(struct chip *chip);
void neighbour_reply(struct twice *request);
void neighbour_lock(void);
void neighbour_unlock(void);
void neighbour_mutex_lock(struct mutex *mutex);
void neighbour_mutex_unlock(struct mutex *mutex);

#endif
