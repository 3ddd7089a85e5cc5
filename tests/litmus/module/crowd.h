/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LITMUS_CROWD_H
#define _LITMUS_CROWD_H

/* Starts or stops threads until @count are left, each of which has run instrumented code. */
int crowd_resize(unsigned int count);

#endif
