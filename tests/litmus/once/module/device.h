/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ONCE_DEVICE_H
#define _ONCE_DEVICE_H

extern struct device *fake_device;
extern int fake_irq;

int fake_device_add(void);
void fake_device_remove(void);

/* In between, the device interrupts CPU 1 every millisecond. */
void fake_device_start(void);
void fake_device_stop(void);

/* Starts it too, but it keeps quiet until the case's first step. */
void fake_device_start_late(void);

#endif
