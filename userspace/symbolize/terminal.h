/* SPDX-License-Identifier: GPL-2.0 */
/* Colour and paging for output to a terminal. */
#ifndef KSAN_TERMINAL_H
#define KSAN_TERMINAL_H

#include <stdbool.h>

enum style {
	STYLE_TITLE,
	STYLE_GROUP,
	STYLE_PLACE,
	STYLE_SOURCE,
};

/* @when is auto, always or never. Returns false for anything else. */
bool choose_colour(const char *when);
void put_styled(enum style style, const char *line);

/* If standard output is a terminal, it goes through the user's pager between these. */
void start_pager(void);
void finish_pager(void);

#endif
