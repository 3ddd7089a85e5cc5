// SPDX-License-Identifier: GPL-2.0
/* One member that is released under one declaration, and acquired under another. */

#include <linux/completion.h>

#include "chip.c"
#include "neighbour.h"
#include "once.h"
#include "unwatched.h"

/* @view gives the wide struct as its common head. */
#define VIEW(id, view)									\
	struct id##_head {								\
		int type;								\
		struct completion done;							\
	};										\
	static struct id {								\
		int type;								\
		struct completion done;							\
		long sector;								\
	} id##_object = { .done = COMPLETION_INITIALIZER(id##_object.done) },		\
	  *id __used = &id##_object;							\
	static noinline __maybe_unused struct id##_head *id##_head_of(struct id *whole)	\
	{										\
		return (struct id##_head *)whole;					\
	}										\
	static noinline void id##_wait(struct id##_head *head)				\
	{										\
		wait_for_completion(&head->done);					\
	}										\
	HANDOVER(id, core_complete(&id->done), id##_wait(view))

VIEW(head_as_argument, (struct head_as_argument_head *)head_as_argument);
VIEW(head_as_result, head_as_result_head_of(head_as_result));

static struct chip chip = { .done = COMPLETION_INITIALIZER(chip.done) };

HANDOVER(struct_of_included_file, neighbour_finish(&chip), wait_for_completion(&chip.done));

static struct twice {
	int command;
	struct completion done;
} twice = { .done = COMPLETION_INITIALIZER(twice.done) };

HANDOVER(struct_defined_twice, neighbour_reply(&twice), wait_for_completion(&twice.done));
