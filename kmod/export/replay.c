// SPDX-License-Identifier: GPL-2.0
/* The replay file, which takes a plan in one write and tells how far it has come. */

#include <linux/module.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "export/export.h"
#include "sampling/replay.h"

#define LONGEST_PLAN SZ_128K

/* Parses what follows "side ": "BUILD-ID WRITE [NAME]" */
static bool parse_side(struct ksan_replay_side *side, char *line)
{
	const char *build_id = strsep(&line, " "), *write = strsep(&line, " ");

	side->write = write && !strcmp(write, "1");
	return write && (side->write || !strcmp(write, "0")) &&
	       strscpy(side->build_id, build_id, sizeof(side->build_id)) > 0 &&
	       !build_id[strspn(build_id, "0123456789abcdef")] &&
	       strscpy(side->name, line ?: "", sizeof(side->name)) >= 0;
}

/* Parses "core OFFSET" or "init OFFSET" */
static bool parse_place(struct ksan_replay_side *side, const char *line)
{
	struct ksan_replay_place *place = &side->places[side->nr_places];

	if (side->nr_places == KSAN_REPLAY_PLACES)
		return false;

	side->nr_places++;
	place->init = str_has_prefix(line, "init ");
	return (place->init || str_has_prefix(line, "core ")) &&
	       !kstrtou32(line + strlen("core "), 16, &place->offset);
}

static int parse_plan(struct ksan_plan *plan, char *text)
{
	unsigned int nr_sides = 0, number = 0;
	char *line;
	bool good;

	while ((line = strsep(&text, "\n"))) {
		line = strim(line);
		number++;
		if (str_has_prefix(line, "side "))
			good = nr_sides < KSAN_REPLAY_SIDES &&
			       parse_side(&plan->sides[nr_sides++], line + strlen("side "));
		else
			good = !*line || (nr_sides && parse_place(&plan->sides[nr_sides - 1], line));
		if (!good) {
			pr_err_ratelimited("replay: line %u is not part of a plan by ksan-replay\n", number);
			return -EINVAL;
		}
	}
	if (nr_sides == KSAN_REPLAY_SIDES)
		return 0;

	pr_err_ratelimited("replay: the plan lacks a side\n");
	return -EINVAL;
}

static ssize_t replay_write(struct file *file, const char __user *bytes, size_t size, loff_t *at)
{
	struct ksan_plan *plan;
	char *text, *nul;
	int err;

	if (size > LONGEST_PLAN) {
		pr_err_ratelimited("replay: a plan is at most %u bytes\n", LONGEST_PLAN);
		return -EFBIG;
	}

	text = memdup_user_nul(bytes, size);
	if (IS_ERR(text))
		return PTR_ERR(text);

	plan = kvzalloc(sizeof(*plan), GFP_KERNEL);
	/* Replace each NUL, so that it makes its line an error and cannot cut the plan short. */
	for (nul = text; (nul = memchr(nul, '\0', text + size - nul));)
		*nul = '?';
	err = plan ? parse_plan(plan, text) : -ENOMEM;
	kfree(text);
	if (err) {
		kvfree(plan);
		return err;
	}

	ksan_replay_start(plan);
	return size;
}

static int replay_show(struct seq_file *file, void *unused)
{
	struct ksan_replay_status status = ksan_replay_status();

	if (status.on)
		seq_printf(file, "first %llu\nsecond %llu\nmeetings %llu\nelapsed_ms %llu\n",
			   status.runs[0], status.runs[1], status.meetings, status.elapsed_ms);
	if (status.on && status.reproduced_ms >= 0)
		seq_printf(file, "reproduced_ms %lld\n", status.reproduced_ms);
	return 0;
}

static int replay_open(struct inode *inode, struct file *file)
{
	if ((file->f_mode & FMODE_WRITE) && (file->f_flags & O_TRUNC))
		ksan_replay_start(NULL);
	return single_open(file, replay_show, NULL);
}

const struct file_operations ksan_replay_fops = {
	.owner = THIS_MODULE,
	.open = replay_open,
	.read = seq_read,
	.write = replay_write,
	.llseek = seq_lseek,
	.release = single_release,
};
