// SPDX-License-Identifier: GPL-2.0
/* Lists for the probes file that are malformed, or that lie. */

#include <linux/delay.h>
#include <linux/file.h>
#include <linux/sched/task.h>
#include <linux/utsname.h>

#include "files.h"
#include "abi/probe_list.h"

#define SITES		256
#define SITE_BYTES	4

/* Any kernel has this much text. */
#define TEXT_BYTES	SZ_4M

struct list {
	struct ksan_list_header header;
	struct ksan_list_site sites[SITES];
	u8 slack[8];
	const u8 *text;
};

static size_t size_of(const struct list *list)
{
	return sizeof(list->header) + list->header.nr_sites * sizeof(*list->sites);
}

/* An empty one, for the running kernel. */
static struct list *new_list(struct kunit *test)
{
	struct list *list = test_alloc(test, sizeof(*list));
	const char *header = read_file(test, "reports");

	list->header.magic = KSAN_LIST_MAGIC;
	list->header.build_id_size = sizeof(list->header.build_id);
	KUNIT_ASSERT_EQ(test, hex2bin(list->header.build_id, strchr(strstr(header, "build-id"), '=') + 1,
				      sizeof(list->header.build_id)), 0);
	if (sscanf(strstr(header, "text="), "text=%lx", (unsigned long *)&list->text) != 1)
		KUNIT_FAIL(test, "the header has no text");
	return list;
}

/* It has the bytes that are there, and says that they store through a register. */
static struct ksan_list_site *add_site(struct list *list, const void *address)
{
	struct ksan_list_site *site = &list->sites[list->header.nr_sites++];

	*site = (struct ksan_list_site) {
		.offset = (const u8 *)address - list->text, .length = SITE_BYTES,
		.index = KSAN_LIST_NO_REGISTER, .size = 8, .write = true,
	};
	copy_from_kernel_nofault(site->bytes, address, SITE_BYTES);
	return site;
}

/* In pieces of random sizes, or with no @state in one. Returns the first error. */
static int send(struct kunit *test, const void *bytes, size_t size, struct rnd_state *state)
{
	struct file *file = open_file(test, "probes", O_WRONLY);
	ssize_t done = 0;

	for (; size && done >= 0; bytes += done, size -= max(done, 0L))
		done = write_once(test, file, bytes, state ? 1 + random_below(state, size) : size);
	__fput_sync(file);
	return min(done, 0L);
}

static int send_list(struct kunit *test, const struct list *list)
{
	return send(test, list, size_of(list), NULL);
}

static void probes_exit(struct kunit *test)
{
	truncate_file(test, "probes");
}

static void too_large_is_refused_at_its_header(struct kunit *test)
{
	struct list *list = new_list(test);

	list->header.nr_sites = U32_MAX;
	KUNIT_EXPECT_EQ(test, send(test, list, sizeof(list->header), NULL), -E2BIG);
	list->header.nr_sites = 0;
	list->header.nr_annotations = SZ_8M;
	KUNIT_EXPECT_EQ(test, send(test, list, sizeof(list->header), NULL), -E2BIG);
}

static void only_the_named_build_is_probed(struct kunit *test)
{
	struct list *list = new_list(test);

	KUNIT_EXPECT_EQ(test, send_list(test, list), 0);
	add_site(list, list->text + KSAN_LIST_MAX_TEXT - 1);
	KUNIT_EXPECT_EQ(test, send_list(test, list), -EINVAL);
	list->header.build_id[0]++;
	KUNIT_EXPECT_EQ(test, send_list(test, list), -ESTALE);
	strscpy(list->header.module, "ksan");
	KUNIT_EXPECT_EQ(test, send_list(test, list), -ENOENT);
	memset(list->header.module, 'x', sizeof(list->header.module));
	KUNIT_EXPECT_EQ(test, send_list(test, list), -EINVAL);
}

static void pieces_do_not_change_the_verdict(struct kunit *test)
{
	struct list *list = new_list(test), *copy = test_alloc(test, sizeof(*copy));
	struct rnd_state state = test_random();
	unsigned int round, malformed = 0;

	write_file(test, "enabled", "0", 1);
	add_site(list, &init_uts_ns);
	add_site(list, &init_task);
	for (round = 0; round < 300; round++) {
		size_t size;
		int verdict;

		*copy = *list;
		size = mutate(&state, (u8 *)copy, size_of(list));
		verdict = send(test, copy, size, NULL);
		KUNIT_ASSERT_TRUE(test, !verdict || verdict == -EINVAL || verdict == -E2BIG ||
				  verdict == -ENOENT || verdict == -ESTALE);
		KUNIT_ASSERT_EQ(test, send(test, copy, size, &state), verdict);
		malformed += verdict == -EINVAL;
	}
	write_file(test, "enabled", "1", 1);
	KUNIT_EXPECT_GT(test, malformed, 30);
}

static long tried(struct kunit *test)
{
	return read_stat(test, "probes_placed") + read_stat(test, "dropped_probes");
}

static void send_and_await(struct kunit *test, const struct list *list)
{
	const long wanted = tried(test) + list->header.nr_sites;
	const unsigned long deadline = jiffies + 20 * HZ;

	KUNIT_ASSERT_EQ(test, send_list(test, list), 0);
	while (tried(test) < wanted && time_before(jiffies, deadline))
		msleep(20);
	KUNIT_ASSERT_GE(test, tried(test), wanted);
}

static void data_and_entry_code_get_no_probe(struct kunit *test)
{
	const long placed = read_stat(test, "probes_placed");
	const struct new_utsname before = init_uts_ns.name;
	struct list *list = new_list(test);
	unsigned long system_call;

	rdmsrl(MSR_LSTAR, system_call);
	add_site(list, (void *)system_call);
	add_site(list, init_uts_ns.name.sysname);
	add_site(list, init_uts_ns.name.release);
	add_site(list, &init_task);
	add_site(list, list->text + KSAN_LIST_MAX_TEXT - SITE_BYTES);
	send_and_await(test, list);

	KUNIT_EXPECT_EQ(test, read_stat(test, "probes_placed"), placed);
	KUNIT_EXPECT_MEMEQ(test, &before, &init_uts_ns.name, sizeof(before));
}

/* Any instruction, said to touch any address. The first are of code that surely runs. */
static void lies_about_code_do_no_harm(struct kunit *test)
{
	const long hits = read_stat(test, "probe_hits");
	struct rnd_state state = test_random();
	struct list *list = new_list(test);
	unsigned int i;

	for (i = 0; i < SITES; i++) {
		const u8 *address = i < 32 ? (const u8 *)filp_open + i :
					     list->text + random_below(&state, TEXT_BYTES);
		struct ksan_list_site *site = add_site(list, address);

		site->base = random_below(&state, KSAN_LIST_NO_REGISTER + 1);
		site->displacement_size = random_below(&state, 2);
		site->write = random_below(&state, 2);
	}
	send_and_await(test, list);
	for (i = 0; i < 100 && read_stat(test, "probe_hits") < hits + 100; i++)
		msleep(20);
	KUNIT_EXPECT_GT(test, read_stat(test, "probe_hits"), hits);

	truncate_file(test, "probes");
	KUNIT_EXPECT_EQ(test, read_stat(test, "memory_probe_bytes"), 0);
	KUNIT_EXPECT_EQ(test, read_stat(test, "probes_armed"), 0);
	for (i = 0; i < SITES; i++)
		KUNIT_EXPECT_MEMEQ(test, list->text + list->sites[i].offset, list->sites[i].bytes,
				   SITE_BYTES);
}

static struct kunit_case probes_cases[] = {
	KUNIT_CASE(too_large_is_refused_at_its_header),
	KUNIT_CASE(only_the_named_build_is_probed),
	KUNIT_CASE(pieces_do_not_change_the_verdict),
	KUNIT_CASE(data_and_entry_code_get_no_probe),
	KUNIT_CASE(lies_about_code_do_no_harm),
	{}
};

static struct kunit_suite probes_suite = {
	.name = "probes",
	.init = map_user_buffer,
	.exit = probes_exit,
	.test_cases = probes_cases,
};

kunit_test_suite(probes_suite);
