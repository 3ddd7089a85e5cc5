// SPDX-License-Identifier: GPL-2.0
/* Members of this file's structs that have a second name, or a writer outside the kernel. */

#include <linux/device.h>
#include <linux/mm.h>
#include <linux/vmalloc.h>

#include "device.h"
#include "once.h"
#include "unwatched.h"

/* Each case has a struct of its own, which @allocate gets for the run and @release puts. */
#define SHARED(id, allocate, release, give, take)		\
	static struct id *id;					\
	static void id##_setup(void)				\
	{							\
		id = allocate;					\
	}							\
	static void id##_teardown(void)				\
	{							\
		release;					\
	}							\
	HANDOVER(id, give, take, .setup = id##_setup, .teardown = id##_teardown)

#define IN_SLAB(id, give, take) SHARED(id, kzalloc(sizeof(*id), GFP_SURE), kfree(id), give, take)

#define until_set(flag) sleep_until(atomic_read_acquire(flag))

struct grouped {
	long id;

	struct_group(reply, atomic_t done;);
};

IN_SLAB(grouped, atomic_set_release(&grouped->reply.done, 1), until_set(&grouped->done));

struct grouped_and_lent {
	struct_group(reply, atomic_t done;);
};

IN_SLAB(grouped_and_lent, core_release(&grouped_and_lent->reply.done.counter),
	until_set(&grouped_and_lent->done));

struct in_union {
	union {
		atomic_t whole;
		struct {
			atomic_t done;
		} parts;
	};
};

IN_SLAB(in_union, core_release(&in_union->parts.done.counter), until_set(&in_union->whole));

struct header {
	long kind[3];
	atomic_t done;
};

struct under_a_header {
	long kind[3];
	atomic_t done;
	long payload;
};

static void *any_message;

static noinline void finish_any_message(void)
{
	struct header *header = any_message;

	atomic_set_release(&header->done, 1);
}

SHARED(under_a_header, (any_message = kzalloc(sizeof(*under_a_header), GFP_SURE)),
	kfree(any_message), finish_any_message(), until_set(&under_a_header->done));

struct cast_to_word {
	atomic_t done;
};

IN_SLAB(cast_to_word, atomic_set_release((atomic_t *)cast_to_word, 1), until_set(&cast_to_word->done));

static struct page *page;

static noinline void *map_page(void)
{
	page = alloc_page(GFP_SURE | __GFP_ZERO);
	return page_address(page);
}

struct in_a_page {
	atomic_t done;
};

SHARED(in_a_page, map_page(), __free_page(page), core_release(page_address(page)),
	until_set(&in_a_page->done));

static noinline void *map_page_again(void)
{
	map_page();
	return vmap(&page, 1, VM_MAP, PAGE_KERNEL);
}

static noinline void unmap_page(void)
{
	vunmap(any_message);
	__free_page(page);
}

struct mapped_twice {
	atomic_t done;
};

static noinline void finish_by_first_mapping(void)
{
	struct mapped_twice *first = page_address(page);

	atomic_set_release(&first->done, 1);
}

SHARED(mapped_twice, (any_message = map_page_again()), unmap_page(), finish_by_first_mapping(),
	until_set(&mapped_twice->done));

struct given_to_a_device {
	atomic_t done;
};

static noinline struct given_to_a_device *map_for_device(void)
{
	struct given_to_a_device *buffer = kzalloc(sizeof(*buffer), GFP_SURE);

	core_map_buffer(buffer);
	return buffer;
}

SHARED(given_to_a_device, map_for_device(), kfree(given_to_a_device), core_device_done(),
	until_set(&given_to_a_device->done));

struct first_in_cookie {
	struct completion done;
};

static noinline struct first_in_cookie *make_cookie(void)
{
	struct first_in_cookie *cookie = kzalloc(sizeof(*cookie), GFP_SURE);

	init_completion(&cookie->done);
	dev_set_drvdata(fake_device, cookie);
	return cookie;
}

SHARED(first_in_cookie, make_cookie(), kfree(first_in_cookie),
	core_complete(dev_get_drvdata(fake_device)), wait_for_completion(&first_in_cookie->done));

/* The subsystem has allocated it, so the port's address never leaves this file. */
struct embeds_a_port {
	long number;
	struct port port;
};

static struct port *lent_port;

static void allocate_port(void)
{
	lent_port = core_kmalloc(sizeof(struct embeds_a_port)) + offsetof(struct embeds_a_port, port);
	mutex_init(&lent_port->mutex);
}

static void free_port(void)
{
	core_kfree(container_of(lent_port, struct embeds_a_port, port));
}

#define own_mutex (&container_of(lent_port, struct embeds_a_port, port)->port.mutex)

SECTIONS(embedded_port, mutex_lock(own_mutex), mutex_unlock(own_mutex), core_lock_port(lent_port),
	 core_unlock_port(lent_port), .setup = allocate_port, .teardown = free_port);

struct any_request {
	long kind[5];
	struct completion done;
};

struct read_request {
	long kind[5];
	struct completion done;
	long length;
};

static noinline struct read_request *make_request(void)
{
	struct read_request *request = kzalloc(sizeof(*request), GFP_SURE);

	init_completion(&request->done);
	any_message = request;
	return request;
}

static noinline void complete_any_request(void)
{
	struct any_request *request = any_message;

	core_complete(&request->done);
}

SHARED(read_request, make_request(), kfree(read_request), complete_any_request(),
	wait_for_completion(&read_request->done));
