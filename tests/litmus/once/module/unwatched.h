/* SPDX-License-Identifier: GPL-2.0 */
/* An uninstrumented subsystem, as its drivers see it. */
#ifndef _ONCE_UNWATCHED_H
#define _ONCE_UNWATCHED_H

#include <linux/completion.h>
#include <linux/interrupt.h>
#include <linux/mutex.h>
#include <linux/seqlock.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

struct port {
	int number;
	struct mutex mutex;
};

struct queued_port {
	struct work_struct work;
	struct mutex mutex;
	int served;
};

struct port_config {
	struct mutex *mutex;
};

/* The driver defines this one. */
extern struct mutex driver_mutex;

/* Set on CPU 1, from an IPI, by core_notify(). */
DECLARE_PER_CPU(bool, core_notified);
void core_notify(void);

/* Sets *@slot with a plain store, from an IPI on @cpu. */
void core_fill_on(int cpu, bool *slot);

void core_lock(void);
void core_unlock(void);
void core_lock_driver(void);
void core_unlock_driver(void);
void core_mutex_lock(struct mutex *mutex);
void core_mutex_unlock(struct mutex *mutex);
void core_spin_unlock(spinlock_t *lock);
void core_lock_config(const struct port_config *config);
void core_unlock_config(const struct port_config *config);
void core_lock_port(struct port *port);
void core_unlock_port(struct port *port);
void core_lock_port_of(int *number);
void core_unlock_port_of(int *number);
void core_lock_at(void *base, size_t offset);
void core_unlock_at(void *base, size_t offset);

unsigned int core_read_begin(seqlock_t *lock);
bool core_read_retry(seqlock_t *lock, unsigned int sequence);
bool core_read_section(seqlock_t *lock, void (*read)(void));

void core_complete(struct completion *completion);
void core_release(int *flag);

struct core_transfer {
	void *context;			/* begins with a completion */
	void *(*get_context)(void);
	void *buffer;			/* begins with a status, after a command */
	u8 *bytes;			/* the same */
};

void core_finish_transfer(const struct core_transfer *transfer);

struct core_header {
	u32 length;			/* of the message, whose last word is its status */
};

void core_answer_any(int count, ...);
int core_answer_in_thread(void *buffer);
void core_answer_all(void *const *buffers);
void core_answer(struct core_header *header);
void core_complete_at(void *base, size_t offset);

#define CORE_OFFSET(type, member) offsetof(type, member)
void core_queue_work(struct work_struct *work);
void core_mod_timer(struct timer_list *timer);
void core_schedule_tasklet(struct tasklet_struct *tasklet);
void core_call_locked(void (*callback)(void));
void core_idle(void);

/* A device that is given a buffer, and later sets its first word. */
void core_map_buffer(void *buffer);
void core_device_done(void);

void *core_kmalloc(size_t size);
void core_kfree(void *object);
void *core_cache_alloc(struct kmem_cache *cache);
struct kmem_cache *core_make_typesafe(struct kmem_cache *old, size_t size);
void core_cache_free(struct kmem_cache *cache, void *object);

#endif
