// SPDX-License-Identifier: GPL-2.0
/* Handovers that come too early, go to the wrong place or lack a barrier. */

#include <linux/completion.h>
#include <linux/rcupdate.h>
#include <linux/refcount.h>
#include <linux/sched.h>
#include <linux/srcu.h>
#include <linux/string.h>
#include <linux/wait.h>

#include "once.h"

static DECLARE_COMPLETION(reply_done);
static int reply __used;

static void complete_then_reply(void)
{
	complete(&reply_done);
	store(reply);					/* races: write 4 */
}

static void wait_for_reply(void)
{
	wait_for_completion(&reply_done);
	load(reply);					/* races: read 4 */
}

RACY(after_complete, complete_then_reply, wait_for_reply, .order = IN_TURN);

static DECLARE_COMPLETION(command_sent);
static DECLARE_COMPLETION(command_done);
static int command_status __used;

static void run_command(void)
{
	complete(&command_sent);
	store(command_status);				/* races: write 4 */
	complete(&command_done);
}

static void wait_until_sent(void)
{
	wait_for_completion(&command_sent);
	load(command_status);				/* races: read 4 */
	wait_for_completion(&command_done);
}

RACY(wrong_completion, run_command, wait_until_sent, .order = IN_TURN);

static DECLARE_COMPLETION(transfer_done);
static int transferred __used;

static void transfer_slowly(void)
{
	store(transferred);				/* races: write 4 */
	await(2);
	complete(&transfer_done);
}

static void ignore_timeout(void)
{
	expect(!wait_for_completion_timeout(&transfer_done, 1));
	load(transferred);				/* races: read 4 */
	wait_for_completion(&transfer_done);
}

RACY(completion_timed_out, transfer_slowly, ignore_timeout, .order = IN_TURN);

static DECLARE_WAIT_QUEUE_HEAD(event_queue);
static bool event_ready;
static int event_code __used;

static void clear_event(void)
{
	WRITE_ONCE(event_ready, false);
}

static void wake_then_describe(void)
{
	WRITE_ONCE(event_ready, true);
	wake_up(&event_queue);
	store(event_code);				/* races: write 4 */
}

static void wait_for_event(void)
{
	wait_event(event_queue, READ_ONCE(event_ready));
	load(event_code);				/* races: read 4 */
}

RACY(after_wake_up, wake_then_describe, wait_for_event, .order = IN_TURN, .setup = clear_event);

static bool config_ready;
static int config __used;

static void clear_config(void)
{
	WRITE_ONCE(config_ready, false);
}

static void publish_without_release(void)
{
	config = 1;					/* races: write 4 */
	WRITE_ONCE(config_ready, true);
	step();
}

static void acquire_config(void)
{
	/* Has no release to pair with. */
	sleep_until(smp_load_acquire(&config_ready));
	load(config);					/* races: read 4 */
}

RACY(missing_release, publish_without_release, acquire_config, .order = IN_TURN,
	.setup = clear_config);

static bool entry_valid;
static int entry_value __used;

static void clear_entry(void)
{
	WRITE_ONCE(entry_valid, false);
}

static void fence_too_early(void)
{
	/* Belongs after the store. */
	smp_wmb();
	entry_value = 1;				/* races: write 4 */
	WRITE_ONCE(entry_valid, true);
	step();
}

static void read_entry(void)
{
	sleep_until(READ_ONCE(entry_valid));
	load(entry_value);				/* races: read 4 */
}

RACY(misplaced_wmb, fence_too_early, read_entry, .order = IN_TURN, .setup = clear_entry);

static int buffer_owner;
static int buffer_length __used;

static void release_then_write(void)
{
	/* Pairs with take_buffer(). */
	smp_store_release(&buffer_owner, 1);
	store(buffer_length);				/* races: write 4 */
}

static void take_buffer(void)
{
	/* Pairs with release_then_write(). */
	expect(smp_load_acquire(&buffer_owner));
	load(buffer_length);				/* races: read 4 */
}

RACY(after_store_release, release_then_write, take_buffer, .order = IN_TURN);

static refcount_t session_users;
static int session_id __used;

static void open_session(void)
{
	refcount_set(&session_users, 2);
}

static void put_then_use(void)
{
	expect(!refcount_dec_and_test(&session_users));
	load(session_id);				/* races: read 4 */
}

static void put_last(void)
{
	if (refcount_dec_and_test(&session_users))
		store(session_id);			/* races: write 4 */
}

RACY(after_refcount_dec, put_then_use, put_last, .order = IN_TURN, .setup = open_session);

static int threshold __used;

static void set_threshold_marked(void)
{
	WRITE_ONCE(threshold, 1);			/* races: write 4 */
	step();
}

static void get_threshold_plain(void)
{
	load(threshold);				/* races: read 4 */
}

RACY(marked_against_plain, set_threshold_marked, get_threshold_plain, .order = EITHER_ORDER);

static char label[16] __used = "label";
static int level __used;

static void set_level(void)
{
	store(level);					/* races: write 4 */
}

static void dawdle_then_get_level(void)
{
	msleep(20);
	udelay(10);
	schedule_timeout_uninterruptible(1);
	pr_info("once: %zu at %lu\n", strlen(label), jiffies);
	use(strcmp(label, "other"));
	load(level);					/* races: read 4 */
}

RACY(sleeps_strings_and_logging, set_level, dawdle_then_get_level, .order = IN_TURN);

static DECLARE_COMPLETION(unrelated_done);
static DECLARE_WAIT_QUEUE_HEAD(unrelated_queue);
static void *unrelated_buffer;
static int credit __used;

static void make_unrelated(void)
{
	reinit_completion(&unrelated_done);
	unrelated_buffer = kmalloc(32, GFP_SURE);
}

static void set_credit(void)
{
	store(credit);					/* races: write 4 */
}

static void release_then_get_credit(void)
{
	complete(&unrelated_done);
	wake_up(&unrelated_queue);
	kfree(unrelated_buffer);
	load(credit);					/* races: read 4 */
}

RACY(releases_acquire_nothing, set_credit, release_then_get_credit, .order = IN_TURN,
	.setup = make_unrelated);

struct policy {
	int limit;
};

static struct policy late_policy, live_policy, sleepy_policy;
static struct policy __rcu *late_slot;
static struct policy __rcu *live_slot = RCU_INITIALIZER(&live_policy);
static struct policy __rcu *sleepy_slot = RCU_INITIALIZER(&sleepy_policy);

static void publish_then_fill(void)
{
	rcu_assign_pointer(late_slot, &late_policy);
	store(late_policy.limit);			/* races: write 4 */
}

static void read_late_policy(void)
{
	rcu_read_lock();
	load(rcu_dereference(late_slot)->limit);	/* races: read 4 */
	rcu_read_unlock();
}

RACY(after_rcu_assign_pointer, publish_then_fill, read_late_policy, .order = IN_TURN);

static void change_in_place(void)
{
	store(live_policy.limit);			/* races: write 4 */
}

static void read_live_policy(void)
{
	rcu_read_lock();
	load(rcu_dereference(live_slot)->limit);	/* races: read 4 */
	rcu_read_unlock();
}

RACY(rcu_update_in_place, change_in_place, read_live_policy, .order = EITHER_ORDER);

DEFINE_STATIC_SRCU(policy_srcu);

static void change_in_srcu_section(void)
{
	int index = srcu_read_lock(&policy_srcu);

	store(sleepy_policy.limit);			/* races: write 4 */
	srcu_read_unlock(&policy_srcu, index);
}

static void read_in_srcu_section(void)
{
	int index = srcu_read_lock(&policy_srcu);
	struct policy *policy = srcu_dereference(sleepy_slot, &policy_srcu);

	load(policy->limit);				/* races: read 4 */
	srcu_read_unlock(&policy_srcu, index);
}

RACY(srcu_reader_writes, change_in_srcu_section, read_in_srcu_section, .order = EITHER_ORDER);
