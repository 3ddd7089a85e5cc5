/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What ksan knows of the kernel's functions, read by the compiler plugin and by
 * the module. A call with no row is taken to synchronise with everything, so a
 * missing row can hide a race but never invents one. A row is
 *
 *	X(names, effect, object, detail, when)
 *
 * @names are glob patterns with spaces between them; one with a leading & is a
 * variable. @object and @detail are each the index of an argument, or RESULT,
 * or NO. @when is what the call must return to have had its effect. The first
 * row that matches counts.
 */
#ifndef _KSAN_MODELS_H
#define _KSAN_MODELS_H

/* What a call may do, as far as the inline code around it must record. */
#define KSAN_MAY_RELEASE	0x01
#define KSAN_MAY_ACQUIRE	0x02
#define KSAN_MAY_OWN_CPU	0x04	/* learns what ran on this CPU before */
#define KSAN_MAY_ANY		(KSAN_MAY_RELEASE | KSAN_MAY_ACQUIRE)

/* When the module is told of a call. */
#define KSAN_BEFORE		0x10
#define KSAN_AFTER		0x20
#define KSAN_IF_TRUSTED		0x40	/* only if the object is private, and is acquired */
#define KSAN_LEARNS		0x80	/* the call acquires the object */

#define KSAN_EFFECTS(E)										\
	/* Can't synchronise, and keeps no pointer. */						\
	E(PURE,		0)									\
	/* The same, and returns its object. */							\
	E(PASS,		0)									\
	/* As PURE, but if it fails, somebody has told it something. */				\
	E(POLL,		KSAN_AFTER)								\
	E(SLEEP,	KSAN_AFTER)								\
	/* May tell others something, but learns nothing. */					\
	E(TELL,		KSAN_MAY_RELEASE)							\
	/* Keeps other contexts off this CPU, or asks which CPU that is. */			\
	E(OWN_CPU,	KSAN_MAY_OWN_CPU)							\
												\
	E(LOCK,		KSAN_AFTER | KSAN_LEARNS)						\
	E(LOCK_SHARED,	KSAN_AFTER | KSAN_LEARNS)						\
	E(UNLOCK,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
												\
	/* For these four, @detail is the number of a bit. A STORE has no barrier. */		\
	E(ACQUIRE,	KSAN_AFTER | KSAN_IF_TRUSTED | KSAN_LEARNS)				\
	E(RELEASE,	KSAN_MAY_RELEASE | KSAN_BEFORE | KSAN_IF_TRUSTED)			\
	E(STORE,	KSAN_MAY_RELEASE | KSAN_BEFORE | KSAN_IF_TRUSTED)			\
	E(EXCHANGE,	KSAN_MAY_RELEASE | KSAN_BEFORE | KSAN_AFTER | KSAN_IF_TRUSTED |		\
			KSAN_LEARNS)								\
												\
	/* @detail is the workqueue. */								\
	E(QUEUE_WORK,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	/* There is a @detail if the call pins the timer. */					\
	E(ARM_TIMER,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	/* @detail is the mode. */								\
	E(ARM_HRTIMER,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	E(QUEUE_TASKLET, KSAN_MAY_RELEASE | KSAN_BEFORE)					\
	E(QUEUE_IRQ_WORK, KSAN_MAY_RELEASE | KSAN_BEFORE)					\
	/* Learns of the callbacks that have ended: a flush, a cancel or a test. */		\
	E(JOIN,		KSAN_MAY_RELEASE | KSAN_AFTER | KSAN_LEARNS)				\
	E(NEW_THREAD,	KSAN_MAY_RELEASE | KSAN_AFTER)						\
	E(WAKE,		KSAN_MAY_RELEASE | KSAN_BEFORE)						\
												\
	/* @detail is max_active, and the flags. */						\
	E(NEW_WORKQUEUE, KSAN_MAY_ANY | KSAN_AFTER)						\
	E(NEW_CACHE,	KSAN_MAY_ANY | KSAN_AFTER)						\
	E(DESTROY,	KSAN_MAY_ANY | KSAN_AFTER)						\
												\
	/* @detail is the size (else alloc_size gives it), the cache, or the order. */		\
	E(ALLOC,	KSAN_MAY_ANY | KSAN_AFTER)						\
	E(ALLOC_DEVM,	KSAN_MAY_ANY | KSAN_AFTER)						\
	E(ALLOC_CACHED,	KSAN_MAY_ANY | KSAN_AFTER)						\
	E(ALLOC_PAGES,	KSAN_MAY_ANY | KSAN_AFTER)						\
	E(FREE,		KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	E(FREE_DEVM,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	E(FREE_PAGES,	KSAN_MAY_RELEASE | KSAN_BEFORE)						\
	/* The object will be freed in a way that leaves no trace. */				\
	E(DISOWN,	KSAN_MAY_RELEASE | KSAN_BEFORE)

#define KSAN_EFFECT_NAME(name, flags) KSAN_##name,
enum ksan_effect { KSAN_EFFECTS(KSAN_EFFECT_NAME) };

enum ksan_when { KSAN_ALWAYS, KSAN_IF_ZERO, KSAN_IF_NONZERO };

enum { KSAN_ARG_NO = -2, KSAN_ARG_RESULT, KSAN_ARG_0, KSAN_ARG_1, KSAN_ARG_2, KSAN_ARG_3 };

/* The three widths of an atomic operation. */
#define KSAN_ATOMIC(op) "atomic_" op " atomic64_" op " atomic_long_" op " "

#define KSAN_MODELS(X)										\
	/* Time, logging, strings and initialisers */						\
	X("msleep ssleep fsleep usleep_range* __udelay __const_udelay __ndelay __delay",	\
	  SLEEP, NO, NO, ALWAYS)								\
	X("msleep_interruptible schedule_timeout_uninterruptible "				\
	  "schedule_timeout_interruptible schedule_timeout_killable schedule_timeout_idle",	\
	  SLEEP, NO, NO, IF_ZERO)								\
	X("kthread_should_stop", POLL, NO, NO, IF_ZERO)						\
	X("&jiffies &jiffies_64 __msecs_to_jiffies __usecs_to_jiffies jiffies_to_?secs "	\
	  "ktime_get* sched_clock local_clock rdtsc* get_random_* cpu_relax rep_nop yield "	\
	  "_cond_resched __cond_resched might_resched __might_resched __might_sleep "		\
	  "__might_fault", PURE, NO, NO, ALWAYS)						\
	X("_printk _printk_deferred vprintk _dev_* dev_printk __dynamic_*_dbg "			\
	  "__dynamic_pr_debug netdev_printk netdev_err netdev_warn netdev_notice netdev_info "	\
	  "___ratelimit net_ratelimit print_hex_dump dump_stack __warn_printk __trace_bprintk "	\
	  "__trace_bputs __trace_puts &__UNIQUE_ID_ddebug* &__tracepoint_*",			\
	  PURE, NO, NO, ALWAYS)									\
	X("memcpy memmove memset memset[136][246] memcmp memchr memchr_inv strlen strnlen "	\
	  "__real_strnlen strcpy strncpy strscpy* sized_strscpy* __real_strscpy strlcpy "	\
	  "__real_strlcpy strcat strncat strlcat __real_strlcat strcmp strncmp strcasecmp "	\
	  "strncasecmp strchr strrchr strnchr strstr strsep strspn strcspn strim skip_spaces "	\
	  "sprintf snprintf scnprintf vsnprintf vscnprintf sscanf kstrto[usilb]* simple_strto* "\
	  "crc16 crc32_?e _find_*_bit __bitmap_weight __arch_hweight*", PURE, NO, NO, ALWAYS)	\
	X("__raw_spin_lock_init __rwlock_init __mutex_init mutex_destroy __init_rwsem "		\
	  "sema_init init_completion reinit_completion __init_swait_queue_head "		\
	  "__init_waitqueue_head INIT_LIST_HEAD __init_work destroy_*_on_stack "		\
	  "init_timer_key init_timer_on_stack_key hrtimer_init* hrtimer_setup* "		\
	  "hrtimer_forward* tasklet_setup tasklet_init init_irq_work lockdep_init_map* "	\
	  "lock_is_held* lock_acquire lock_release trace_hardirqs_* __list_*_valid* "		\
	  "get_current preempt_count should_resched arch_local_save_flags _static_cpu_has "	\
	  "const_test_bit rcu_read_lock rcu_read_lock_*held debug_lockdep_rcu_enabled "		\
	  "srcu_read_lock &debug_locks &hardirq_context &hardirqs_enabled",			\
	  PURE, NO, NO, ALWAYS)									\
	X("__kcsan_check_access __ksan_begin_scope kcsan_end_scoped_access "			\
	  "kcsan_disable_current kcsan_*_atomic_* kcsan_set_access_mask", PURE, NO, NO, ALWAYS)	\
	X("spinlock_check to_delayed_work", PASS, 0, NO, ALWAYS)				\
												\
	/* This CPU */										\
	X("__preempt_count_add preempt_count_add arch_local_irq_disable arch_local_irq_save "	\
	  "__local_bh_disable_ip debug_smp_processor_id &this_cpu_off &cpu_number &pcpu_hot",	\
	  OWN_CPU, NO, NO, ALWAYS)								\
	X("__preempt_count_sub preempt_count_sub __preempt_count_dec_and_test "			\
	  "arch_local_irq_enable arch_local_irq_restore __local_bh_enable_ip",			\
	  TELL, NO, NO, ALWAYS)									\
												\
	/* Locks */										\
	X("spin_lock spin_lock_bh spin_lock_irq _raw_spin_lock* _raw_write_lock* mutex_lock "	\
	  "mutex_lock_io* mutex_lock_nested down_write down_write_nested", LOCK, 0, NO, ALWAYS)	\
	X("spin_trylock* _raw_spin_trylock* _raw_write_trylock mutex_trylock "			\
	  "down_write_trylock", LOCK, 0, NO, IF_NONZERO)					\
	X("mutex_lock_interruptible* mutex_lock_killable* down_write_killable*",		\
	  LOCK, 0, NO, IF_ZERO)									\
	X("_raw_read_lock* down_read down_read_nested", LOCK_SHARED, 0, NO, ALWAYS)		\
	X("_raw_read_trylock down_read_trylock", LOCK_SHARED, 0, NO, IF_NONZERO)		\
	X("down_read_interruptible down_read_killable*", LOCK_SHARED, 0, NO, IF_ZERO)		\
	X("spin_unlock* _raw_spin_unlock* __raw_spin_unlock* _raw_read_unlock* "		\
	  "__raw_read_unlock* _raw_write_unlock* __raw_write_unlock* mutex_unlock up_read "	\
	  "up_write", UNLOCK, 0, NO, ALWAYS)							\
												\
	/* Semaphores, completions and wait queues. A waiter tests a condition of its own. */	\
	X("down down_interruptible down_killable down_timeout down_trylock "			\
	  "wait_for_completion* try_wait_for_completion completion_done", ACQUIRE, 0, NO, ALWAYS)\
	X("up complete complete_all", RELEASE, 0, NO, ALWAYS)					\
	X("__wake_up __wake_up_sync* swake_up_* wake_up_bit wake_up_var", TELL, NO, NO, ALWAYS)	\
												\
	/* Atomics, reference counts and bits */						\
	X(KSAN_ATOMIC("read*") "refcount_read kref_read", ACQUIRE, 0, NO, ALWAYS)		\
	X(KSAN_ATOMIC("set") "refcount_set kref_init", STORE, 0, NO, ALWAYS)			\
	X(KSAN_ATOMIC("set_release") KSAN_ATOMIC("inc") KSAN_ATOMIC("dec") KSAN_ATOMIC("or")	\
	  "refcount_inc refcount_dec kref_get", RELEASE, 0, NO, ALWAYS)				\
	X(KSAN_ATOMIC("add") KSAN_ATOMIC("sub") KSAN_ATOMIC("and") KSAN_ATOMIC("andnot")	\
	  KSAN_ATOMIC("xor") "refcount_add", RELEASE, 1, NO, ALWAYS)				\
	X(KSAN_ATOMIC("*xchg*") KSAN_ATOMIC("fetch_inc*") KSAN_ATOMIC("fetch_dec*")		\
	  KSAN_ATOMIC("inc_*") KSAN_ATOMIC("dec_[aiur]*") KSAN_ATOMIC("*add_unless")		\
	  "refcount_inc_not_zero refcount_dec_and_test kref_get_unless_zero",			\
	  EXCHANGE, 0, NO, ALWAYS)								\
	X(KSAN_ATOMIC("fetch_*") KSAN_ATOMIC("add_*") KSAN_ATOMIC("sub_*")			\
	  "refcount_sub_and_test", EXCHANGE, 1, NO, ALWAYS)					\
	X("_test_bit _test_bit_acquire", ACQUIRE, 1, 0, ALWAYS)					\
	X("set_bit clear_bit change_bit clear_bit_unlock __clear_bit_unlock",			\
	  RELEASE, 1, 0, ALWAYS)								\
	X("test_and_set_bit test_and_set_bit_lock test_and_clear_bit test_and_change_bit",	\
	  EXCHANGE, 1, 0, ALWAYS)								\
												\
	/* RCU and interrupts. A grace period, or freeing an IRQ, waits for unseen code. */	\
	X("rcu_read_unlock srcu_read_unlock call_rcu call_srcu request_threaded_irq "		\
	  "devm_request_threaded_irq enable_irq kthread_bind", TELL, NO, NO, ALWAYS)		\
												\
	/* Work, timers and threads */								\
	X("schedule_work schedule_delayed_work", QUEUE_WORK, 0, NO, ALWAYS)			\
	X("schedule_work_on schedule_delayed_work_on", QUEUE_WORK, 1, NO, ALWAYS)		\
	X("queue_work queue_delayed_work mod_delayed_work", QUEUE_WORK, 1, 0, ALWAYS)		\
	X("queue_work_on queue_work_node queue_delayed_work_on mod_delayed_work_on",		\
	  QUEUE_WORK, 2, 1, ALWAYS)								\
	X("mod_timer add_timer add_timer_global timer_reduce", ARM_TIMER, 0, NO, ALWAYS)	\
	X("add_timer_on add_timer_local", ARM_TIMER, 0, 0, ALWAYS)				\
	X("hrtimer_start", ARM_HRTIMER, 0, 2, ALWAYS)						\
	X("hrtimer_start_range_ns", ARM_HRTIMER, 0, 3, ALWAYS)					\
	X("tasklet_schedule tasklet_hi_schedule", QUEUE_TASKLET, 0, NO, ALWAYS)			\
	X("tasklet_enable", RELEASE, 0, NO, ALWAYS)						\
	X("irq_work_queue irq_work_queue_on", QUEUE_IRQ_WORK, 0, NO, ALWAYS)			\
	X("flush_work flush_delayed_work cancel_work* cancel_delayed_work* del_timer "		\
	  "del_timer_sync try_to_del_timer_sync timer_delete* timer_shutdown* timer_pending "	\
	  "hrtimer_cancel hrtimer_try_to_cancel hrtimer_active tasklet_kill tasklet_disable* "	\
	  "irq_work_sync", JOIN, 0, NO, ALWAYS)							\
	X("kthread_create_on_node kthread_create_on_cpu", NEW_THREAD, RESULT, NO, ALWAYS)	\
	X("wake_up_process", WAKE, 0, NO, ALWAYS)						\
	X("alloc_workqueue alloc_workqueue_noprof", NEW_WORKQUEUE, RESULT, 2, ALWAYS)		\
												\
	/* Memory. Allocating is unseen code, which is why reused memory starts afresh. */	\
	X("kmem_cache_create kmem_cache_create_usercopy __kmem_cache_create_args",		\
	  NEW_CACHE, RESULT, 3, ALWAYS)								\
	X("destroy_workqueue kmem_cache_destroy", DESTROY, 0, NO, ALWAYS)			\
	X("__kmalloc __kmalloc_node* __kmalloc_*noprof kmalloc_*trace kmalloc_large* krealloc "	\
	  "krealloc_noprof kvmalloc_node __kvmalloc_node_noprof v[mzc]alloc v[mzc]alloc_noprof "\
	  "v[mz]alloc_node* vmalloc_user* vmalloc_array* __vmalloc __vmalloc_noprof",		\
	  ALLOC, RESULT, NO, ALWAYS)								\
	X("kmemdup_noprof __real_kmemdup", ALLOC, RESULT, 1, ALWAYS)				\
	X("devm_kmalloc", ALLOC_DEVM, RESULT, 1, ALWAYS)					\
	X("kmem_cache_alloc kmem_cache_alloc_noprof kmem_cache_alloc_lru* "			\
	  "kmem_cache_alloc_node*", ALLOC_CACHED, RESULT, 0, ALWAYS)				\
	X("alloc_pages alloc_pages_noprof __alloc_pages __alloc_pages_noprof __get_free_pages "	\
	  "get_free_pages_noprof", ALLOC_PAGES, RESULT, 1, ALWAYS)				\
	X("get_zeroed_page*", ALLOC_PAGES, RESULT, NO, ALWAYS)					\
	X("kfree kfree_sensitive kvfree kvfree_sensitive vfree", FREE, 0, NO, ALWAYS)		\
	X("kmem_cache_free", FREE, 1, NO, ALWAYS)						\
	X("devm_kfree", FREE_DEVM, 1, NO, ALWAYS)						\
	X("free_pages __free_pages", FREE_PAGES, 0, 1, ALWAYS)					\
	X("kvfree_call_rcu", DISOWN, 0, NO, ALWAYS)

#endif
