// SPDX-License-Identifier: GPL-2.0
/* Memory that is freed in good order, outlives its free, or is used again. */

#include <linux/completion.h>
#include <linux/cred.h>
#include <linux/device.h>
#include <linux/kref.h>
#include <linux/kthread.h>
#include <linux/mempool.h>
#include <linux/mm.h>
#include <linux/rcupdate.h>
#include <linux/vmalloc.h>
#include <linux/workqueue.h>

#include "device.h"
#include "once.h"
#include "unwatched.h"

#define SIZE 6000

/* The second side allocates on the CPU where the first has just freed. */
#define REUSED(id, get, put, other_get, other_put, ...)			\
	static void id##_one(void)					\
	{								\
		int *object = get;					\
									\
		store(object[10]);					\
		put;							\
		step();							\
	}								\
	static void id##_other(void)					\
	{								\
		int *object;						\
									\
		await(2);						\
		object = other_get;					\
		store(object[10]);					\
		other_put;						\
	}								\
	CORRECT(id, id##_one, id##_other, .steps = 3, .one_cpu = true, __VA_ARGS__)

REUSED(kmalloc_again, kmalloc(SIZE, GFP_SURE), kfree(object), kmalloc(SIZE, GFP_SURE),
	kfree(object));
REUSED(freed_by_unwatched, kmalloc(SIZE, GFP_SURE), core_kfree(object), kmalloc(SIZE, GFP_SURE),
	kfree(object));
REUSED(allocated_again_by_unwatched, kmalloc(SIZE, GFP_SURE), kfree(object), core_kmalloc(SIZE),
	kfree(object));
REUSED(pages_again, (int *)__get_free_page(GFP_SURE), free_page((unsigned long)object),
	page_address(alloc_page(GFP_SURE)), put_page(virt_to_page(object)));
REUSED(vmalloc_again, __vmalloc(SIZE, GFP_SURE), (vfree(object), vm_unmap_aliases()),
	__vmalloc(SIZE, GFP_SURE), vfree(object));
REUSED(devm_then_kmalloc, devm_kmalloc(fake_device, SIZE, GFP_SURE),
	devm_kfree(fake_device, object), kmalloc(SIZE, GFP_SURE), kfree(object));

static struct kmem_cache *cache;
static mempool_t *pool;

static void make_cache(void)
{
	cache = kmem_cache_create("once_reused", SIZE, 0, SLAB_PANIC, NULL);
}

static void destroy_cache(void)
{
	kmem_cache_destroy(cache);
}

REUSED(cache_again, kmem_cache_alloc(cache, GFP_SURE), kmem_cache_free(cache, object),
	core_cache_alloc(cache), core_cache_free(cache, object), .setup = make_cache,
	.teardown = destroy_cache);

static void make_pool(void)
{
	pool = mempool_create_kmalloc_pool(1, SIZE);
}

static void destroy_pool(void)
{
	mempool_destroy(pool);
}

REUSED(mempool_again, kmalloc(SIZE, GFP_SURE), kfree(object), mempool_alloc(pool, GFP_KERNEL),
	mempool_free(object, pool), .setup = make_pool, .teardown = destroy_pool);

static void free_and_allocate(void)
{
	int *object = kmalloc(SIZE, GFP_SURE);

	store(object[10]);
	kfree(object);
	object = kmalloc(SIZE, GFP_SURE);
	store(object[10]);
	kfree(object);
}

CORRECT(kmalloc_again_in_one_thread, free_and_allocate, nobody);

static int *passed_on;

static void free_then_pass_on(void)
{
	int *object = kmalloc(SIZE, GFP_SURE);

	store(object[10]);
	kfree(object);
	xchg(&passed_on, core_kmalloc(SIZE));
}

/* This side calls nothing between the free and its access to the same address. */
static void use_passed_on(void)
{
	int *object;

	sleep_until(object = xchg(&passed_on, NULL));
	store(object[10]);
	kfree(object);
}

CORRECT(reused_and_passed_on, free_then_pass_on, use_passed_on);

static void grow_and_shrink(void)
{
	int *small = kmalloc(40, GFP_SURE), *in_place, *moved, *shrunk;

	store(small[0]);
	in_place = krealloc(small, 64, GFP_SURE);
	store(in_place[15]);
	moved = krealloc(in_place, SIZE, GFP_SURE);
	update(moved[0]);
	shrunk = krealloc(moved, 8, GFP_SURE);
	update(shrunk[0]);
	kfree(shrunk);
}

CORRECT(krealloc, grow_and_shrink, nobody, .steps = 4);

struct object {
	struct kref kref;
	refcount_t users;
	struct mutex mutex;
	struct completion done;
	struct work_struct work;
	struct rcu_head rcu;
	long fields[2];
};

static struct object *object;
static struct object __rcu *published;

static void free_own_work(struct work_struct *work)
{
	struct object *own = container_of(work, struct object, work);

	update(own->fields[0]);
	kfree(own);
}

static void make_object(void)
{
	object = kzalloc(sizeof(*object), GFP_SURE);
	kref_init(&object->kref);
	kref_get(&object->kref);
	refcount_set(&object->users, 2);
	mutex_init(&object->mutex);
	init_completion(&object->done);
	INIT_WORK(&object->work, free_own_work);
	rcu_assign_pointer(published, object);
}

static void release_object(struct kref *kref)
{
	kfree(container_of(kref, struct object, kref));
}

static void use_and_kref_put(void)
{
	load(object->fields[0]);
	kref_put(&object->kref, release_object);
}

CORRECT(kref, use_and_kref_put, use_and_kref_put, .order = IN_TURN, .setup = make_object);

static void use_and_put(void)
{
	load(object->fields[0]);
	if (refcount_dec_and_test(&object->users))
		kfree(object);
}

CORRECT(refcount, use_and_put, use_and_put, .order = IN_TURN, .setup = make_object);

static void use_and_complete(void)
{
	store(object->fields[0]);
	complete(&object->done);
}

static void wait_and_free(void)
{
	wait_for_completion(&object->done);
	kfree(object);
	step();
}

CORRECT(free_after_completion, use_and_complete, wait_and_free, .setup = make_object);

static void hand_to_work(void)
{
	struct workqueue_struct *queue = alloc_workqueue("once", WQ_PERCPU, 0);

	if (!queue)
		return;
	update(object->fields[0]);
	queue_work(queue, &object->work);
	destroy_workqueue(queue);
}

CORRECT(work_frees_itself, hand_to_work, nobody, .setup = make_object);

static void read_across_free(void)
{
	struct object *seen;

	rcu_read_lock();
	seen = rcu_dereference(published);
	load(seen->fields[0]);
	spin_await(2);
	load(seen->fields[1]);
	rcu_read_unlock();
}

static void call_kfree_rcu(void)
{
	RCU_INIT_POINTER(published, NULL);
	kfree_rcu(object, rcu);
	step();
}

CORRECT(kfree_rcu, read_across_free, call_kfree_rcu, .order = IN_TURN, .steps = 3,
	.setup = make_object);

static void free_in_callback(struct rcu_head *head)
{
	kfree(container_of(head, struct object, rcu));
}

static void free_by_call_rcu(void)
{
	RCU_INIT_POINTER(published, NULL);
	call_rcu(&object->rcu, free_in_callback);
	step();
	rcu_barrier();
}

CORRECT(kfree_in_rcu_callback, read_across_free, free_by_call_rcu, .order = IN_TURN, .steps = 3,
	.setup = make_object);

static void free_after_synchronize(void)
{
	RCU_INIT_POINTER(published, NULL);
	step();
	synchronize_rcu_expedited();
	kfree(object);
}

CORRECT(kfree_after_grace_period, read_across_free, free_after_synchronize, .order = IN_TURN,
	.steps = 3, .setup = make_object);

static void make_typesafe(void)
{
	cache = KMEM_CACHE(object, SLAB_TYPESAFE_BY_RCU | SLAB_PANIC);
	object = kmem_cache_zalloc(cache, GFP_SURE);
	rcu_assign_pointer(published, object);
}

static void free_typesafe(void)
{
	RCU_INIT_POINTER(published, NULL);
	kmem_cache_free(cache, object);
	step();
}

CORRECT(typesafe_by_rcu, read_across_free, free_typesafe, .order = IN_TURN, .steps = 3,
	.setup = make_typesafe, .teardown = destroy_cache);

/* A constructor keeps a cache from being merged. */
static void construct(void *memory)
{
}

static void make_typesafe_anew(void)
{
	cache = core_make_typesafe(kmem_cache_create("once", sizeof(*object), 0, SLAB_PANIC, construct),
				   sizeof(*object));
	object = kmem_cache_zalloc(cache, GFP_SURE);
	rcu_assign_pointer(published, object);
}

CORRECT(typesafe_in_place_of_other_cache, read_across_free, free_typesafe, .order = IN_TURN, .steps = 3,
	.setup = make_typesafe_anew, .teardown = destroy_cache);

static void call_typesafe_kfree(void)
{
	RCU_INIT_POINTER(published, NULL);
	kfree(object);
	step();
}

CORRECT(typesafe_by_rcu_with_kfree, read_across_free, call_typesafe_kfree, .order = IN_TURN,
	.steps = 3, .setup = make_typesafe, .teardown = destroy_cache);

static long *page_words;

static void get_page_twice(void)
{
	page_words = (long *)get_zeroed_page(GFP_SURE);
	get_page(virt_to_page(page_words));
}

static void use_and_free_page(void)
{
	store(page_words[0]);
	free_page((unsigned long)page_words);
	step();
}

static void use_and_put_page(void)
{
	store(page_words[1]);
	put_page(virt_to_page(page_words));
	step();
}

static void use_page_later(void)
{
	await(2);
	use_and_put_page();
}

static void free_page_later(void)
{
	await(2);
	use_and_free_page();
}

CORRECT(page_outlives_free_page, use_and_free_page, use_page_later, .steps = 4,
	.setup = get_page_twice);
CORRECT(free_page_after_put_page, use_and_put_page, free_page_later, .steps = 4,
	.setup = get_page_twice);

static void use_page_first(void)
{
	store(page_words[1]);
	await(3);
	put_page(virt_to_page(page_words));
}

CORRECT(free_page_while_referenced, use_page_first, use_and_free_page, .order = IN_TURN, .steps = 3,
	.setup = get_page_twice);

/* Newer kernels keep no count on the pages of a large kmalloc(), so there the buffer has one user. */
static void use_large_buffer_after_kfree(void)
{
	long *words = kmalloc(2 * KMALLOC_MAX_CACHE_SIZE, GFP_KERNEL);
	struct page *page;
	bool held;

	if (!words)
		return;

	page = virt_to_page(words);
	held = get_page_unless_zero(page);
	if (held)
		kfree(words);
	store(words[1]);
	if (held)
		put_page(page);
	else
		kfree(words);
}

CORRECT(page_outlives_kfree, use_large_buffer_after_kfree, nobody, .steps = 1);

static int end_at_once(void *unused)
{
	return 0;
}

/* A new thread's struct pid comes from a cache that is merged with this one, on kthreadd's CPU. */
static void read_pid_after_free(void)
{
	struct kmem_cache *cache = kmem_cache_create("once", 128, 0, SLAB_HWCACHE_ALIGN | SLAB_ACCOUNT, NULL);
	int i;

	set_cpus_allowed_ptr(current->real_parent, cpumask_of(0));
	for (i = 0; i < 4; i++) {
		struct task_struct *thread;

		kmem_cache_free(cache, kmem_cache_alloc(cache, GFP_SURE));
		thread = kthread_create(end_at_once, NULL, "once/pid");
		expect(pid_nr(task_pid(thread)) == thread->pid);
		kthread_stop(thread);
	}
	set_cpus_allowed_ptr(current->real_parent, cpu_possible_mask);
	kmem_cache_destroy(cache);
	step();
}

CORRECT(pid_in_freed_memory, read_pid_after_free, nobody, .steps = 1);

static void count_groups(struct timer_list *timer)
{
	load(current_cred()->group_info->ngroups);
}
static DEFINE_TIMER(sampling_timer, count_groups);

/* The core gives the task an object in memory that was freed after the timer had been armed. */
static void sample_new_groups(void)
{
	struct cred *cred = prepare_creds();
	struct group_info *groups;
	void *freed = kmalloc(sizeof(*groups) + SIZE, GFP_SURE | __GFP_ACCOUNT);

	mod_timer(&sampling_timer, jiffies + HZ / 10);
	kfree(freed);
	groups = groups_alloc(SIZE / sizeof(kgid_t));
	set_groups(cred, groups);
	put_group_info(groups);

	commit_creds(cred);
	/* The timer should interrupt this task, but Linux 6.1 may leave it to ksoftirqd. */
	poll_until(at_step(1), cond_resched());
	del_timer_sync(&sampling_timer);
}

CORRECT(task_points_into_freed_memory, sample_new_groups, nobody, .steps = 1);
