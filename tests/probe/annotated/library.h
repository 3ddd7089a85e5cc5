/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LIBRARY_H
#define _LIBRARY_H

#include <linux/types.h>

unsigned int library_read_begin(void);
bool library_read_retry(unsigned int start);
void library_write_begin(void);
void library_write_end(void);

/* These call @function inside a section. */
bool library_read(void (*function)(void));
void library_write(void (*function)(void));

#endif
