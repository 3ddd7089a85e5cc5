// SPDX-License-Identifier: GPL-2.0
/* Stands for the core kernel: Kbuild leaves this file uninstrumented. */

#include "unwatched.h"

static DEFINE_MUTEX(core_mutex);

DEFINE_PER_CPU(bool, core_notified);

static void notify_here(void *unused)
{
	this_cpu_write(core_notified, true);
}

void core_notify(void)
{
	smp_call_function_single(1, notify_here, NULL, true);
}

void core_lock(void)
{
	mutex_lock(&core_mutex);
}

void core_unlock(void)
{
	mutex_unlock(&core_mutex);
}

void core_lock_driver(void)
{
	mutex_lock(&driver_mutex);
}

void core_unlock_driver(void)
{
	mutex_unlock(&driver_mutex);
}

void core_mutex_lock(struct mutex *mutex)
{
	mutex_lock(mutex);
}

void core_mutex_unlock(struct mutex *mutex)
{
	mutex_unlock(mutex);
}

void core_spin_unlock(spinlock_t *lock)
{
	spin_unlock(lock);
}

void core_lock_config(const struct port_config *config)
{
	mutex_lock(config->mutex);
}

void core_unlock_config(const struct port_config *config)
{
	mutex_unlock(config->mutex);
}

void core_lock_port(struct port *port)
{
	mutex_lock(&port->mutex);
}

void core_unlock_port(struct port *port)
{
	mutex_unlock(&port->mutex);
}

void core_lock_port_of(int *number)
{
	core_lock_port(container_of(number, struct port, number));
}

void core_unlock_port_of(int *number)
{
	core_unlock_port(container_of(number, struct port, number));
}

void core_lock_at(void *base, size_t offset)
{
	mutex_lock(base + offset);
}

void core_unlock_at(void *base, size_t offset)
{
	mutex_unlock(base + offset);
}

unsigned int core_read_begin(seqlock_t *lock)
{
	return read_seqbegin(lock);
}

bool core_read_retry(seqlock_t *lock, unsigned int sequence)
{
	return read_seqretry(lock, sequence);
}

bool core_read_section(seqlock_t *lock, void (*read)(void))
{
	unsigned int sequence = read_seqbegin(lock);

	read();
	return read_seqretry(lock, sequence);
}

void core_complete(struct completion *completion)
{
	complete(completion);
}

void core_finish_transfer(const struct core_transfer *transfer)
{
	atomic_t *words = transfer->buffer ?: transfer->bytes;

	if (words)
		atomic_set_release(&words[1], 1);
	else
		complete(transfer->context ?: transfer->get_context());
}

int core_answer_in_thread(void *buffer)
{
	core_answer_all(&buffer);
	return 0;
}

void core_answer_any(int count, ...)
{
	va_list buffers;

	va_start(buffers, count);
	while (count--)
		core_finish_transfer(&(struct core_transfer) { .buffer = va_arg(buffers, void *) });
	va_end(buffers);
}

void core_answer_all(void *const *buffers)
{
	core_finish_transfer(&(struct core_transfer) { .buffer = *buffers });
}

void core_answer(struct core_header *header)
{
	atomic_set_release((atomic_t *)((void *)header + header->length) - 1, 1);
}

void core_complete_at(void *base, size_t offset)
{
	complete(base + offset);
}

static void fill(void *slot)
{
	*(bool *)slot = true;
}

void core_fill_on(int cpu, bool *slot)
{
	smp_call_function_single(cpu, fill, slot, true);
}

void core_release(int *flag)
{
	/* Pairs with the caller's acquire. */
	smp_store_release(flag, 1);
}

void core_queue_work(struct work_struct *work)
{
	schedule_work(work);
}

void core_mod_timer(struct timer_list *timer)
{
	mod_timer(timer, jiffies);
}

void core_schedule_tasklet(struct tasklet_struct *tasklet)
{
	tasklet_schedule(tasklet);
}

void core_call_locked(void (*callback)(void))
{
	core_lock();
	callback();
	core_unlock();
}

/* Synchronises nothing, but ksan cannot know that. */
void core_idle(void)
{
}

static int *mapped_buffer;

void core_map_buffer(void *buffer)
{
	mapped_buffer = buffer;
}

void core_device_done(void)
{
	core_release(mapped_buffer);
}

void *core_kmalloc(size_t size)
{
	return kmalloc(size, GFP_KERNEL | __GFP_NOFAIL);
}

void core_kfree(void *object)
{
	kfree(object);
}

void *core_cache_alloc(struct kmem_cache *cache)
{
	return kmem_cache_alloc(cache, GFP_KERNEL | __GFP_NOFAIL);
}

/* The new cache is likely to get the old one's address. */
struct kmem_cache *core_make_typesafe(struct kmem_cache *old, size_t size)
{
	kmem_cache_destroy(old);
	return kmem_cache_create("once", size, 0, SLAB_TYPESAFE_BY_RCU | SLAB_PANIC, NULL);
}

void core_cache_free(struct kmem_cache *cache, void *object)
{
	kmem_cache_free(cache, object);
}
