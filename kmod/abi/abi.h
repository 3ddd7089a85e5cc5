/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The constants that instrumented code, the compiler plugin and ksan.ko agree on.
 * The plugin is C++ and sees no kernel header, so this file has only macros.
 */
#ifndef _KSAN_ABI_H
#define _KSAN_ABI_H

/* The type of an access. The first five are the bits of the kernel's KCSAN_ACCESS_*. */
#define KSAN_ACCESS_WRITE		0x01
#define KSAN_ACCESS_COMPOUND		0x02	/* reads, then writes */
#define KSAN_ACCESS_MARKED		0x04
#define KSAN_ACCESS_ASSERT		0x08
#define KSAN_ACCESS_REORDERED		0x10	/* checked later; with ASSERT, for a whole scope */
#define KSAN_ACCESS_FREE		0x20
#define KSAN_ACCESS_UNFENCED		0x40	/* no barrier before the next store to a flag */
#define KSAN_ACCESS_UNINSTRUMENTED	0x80	/* seen by a kprobe or a debug register */
#define KSAN_ACCESS_MASK		0xff

/* The bits above the type are the site's group: a hash of the member or variable, or zero. */
#define KSAN_GROUP_SHIFT	8
#define KSAN_GROUP_LIMIT	0x7fffff

/* How many of the plain stores that a marked store may overtake get a second site after it. */
#define KSAN_MAX_REORDERED	4

/* The size of a struct ksan_site_flag. A site is enabled while the first byte is zero. */
#define KSAN_SITE_FLAG_BYTES	12

/* The members of struct ksan_context that inline code uses. context/context.c asserts them. */
#define KSAN_RING_BYTES		2048
#define KSAN_FRAME_BYTES	16
#define KSAN_CONTEXT_NEXT	KSAN_RING_BYTES
#define KSAN_CONTEXT_TASK	(KSAN_RING_BYTES + 8)
#define KSAN_CONTEXT_LEVEL	(KSAN_RING_BYTES + 16)
#define KSAN_CONTEXT_CALLEE	(KSAN_RING_BYTES + 24)
#define KSAN_CONTEXT_CAUSE	(KSAN_RING_BYTES + 32)
#define KSAN_CONTEXT_OWNED	(KSAN_RING_BYTES + 40)
#define KSAN_CONTEXT_FLOOR	(KSAN_RING_BYTES + 48)

/* The bits of preempt_count() that tell the contexts of one CPU apart. */
#ifndef KSAN_HAS_HARDIRQ_DISABLE_BITS
#define KSAN_LEVEL_MASK		0x00ff0100
#elif defined(CONFIG_HAS_SEPARATE_PREEMPT_RESCHED_BITS)
#define KSAN_LEVEL_MASK		0xff000100
#else
#define KSAN_LEVEL_MASK		0x1f000100
#endif

/* The first argument of __ksan_model(): an enum ksan_effect, and these flags. */
#define KSAN_CALL_EFFECT	0x0ff
#define KSAN_CALL_RETURNED	0x100	/* the hook comes after the call, not before it */
#define KSAN_CALL_PRIVATE	0x200	/* every use of the object has a hook */
#define KSAN_CALL_TRY		0x400	/* a call that fails has acquired nothing */
#define KSAN_CALL_STALE_FLOOR	0x800	/* the hook must raise the floor, as the caller has not */

/* Lock flags, the detail of a call on a lock: the kind of lock, and how it is used. */
#define KSAN_LOCK_KIND		0x007
#define KSAN_LOCK_OTHER		0
#define KSAN_LOCK_RAW		1
#define KSAN_LOCK_SPIN		2
#define KSAN_LOCK_RWLOCK	3
#define KSAN_LOCK_MUTEX		4
#define KSAN_LOCK_RWSEM		5
#define KSAN_LOCK_MASKS_IRQ	0x008
#define KSAN_LOCK_MASKS_BH	0x010
#define KSAN_LOCK_NESTED	0x020	/* the source says that the order is safe */
#define KSAN_LOCK_NON_OWNER	0x040	/* another task may release it */
#define KSAN_LOCK_MAY_FAIL	0x080
#define KSAN_LOCK_PRIVATE	0x100

/* The name of a lock or an access is NAME@STORAGE@VARIABLE@TYPE. Parts may be empty or left off. */
#define KSAN_NAME_SEPARATOR	"@"
#define KSAN_NAME_SIZE		96	/* with its terminator */
#define KSAN_NAMELESS_LOCK	"(a lock with no name)"

/* The kind of callback that a function may be, going by its type. */
#define KSAN_CALLBACK_DEFERRED	1	/* of a work item, timer, tasklet or irq_work */
#define KSAN_CALLBACK_ESCAPING	2	/* the same, but it passes that object to unseen code */
#define KSAN_CALLBACK_THREAD	3
#define KSAN_CALLBACK_IRQ	4
#define KSAN_CALLBACK_HANDLER	5	/* of a file or a parameter, or a module's init or exit */

/* The argument of __ksan_seqlock(). */
#define KSAN_SEQ_BEGIN		0	/* of a read section that the kernel may not annotate */
#define KSAN_SEQ_END		1
#define KSAN_SEQ_OPEN		2	/* from here on, a sequence number will yet be checked */
#define KSAN_SEQ_CLOSE		3
#define KSAN_SEQ_CHECKED	4	/* by a check that may or may not be the last */
#define KSAN_SEQ_LENT		5	/* the next call is on a seqlock that unseen code knows */
#define KSAN_SEQ_AWAY		6	/* unseen code has a seqlock, and may call back in its write section */
#define KSAN_SEQ_BACK		7
#define KSAN_SEQ_PLAIN_WRITERS	8	/* after KSAN_SEQ_CHECKED: the writers may have no annotation */

/* The cause that "unmodelled" shows for a fast copy, or a hook that ksan could not follow. */
#define KSAN_HOT_CODE		"(hot code)"

/* Empty assembly statements with these comments show the plugin where barriers are. */
#define KSAN_MARK_ACQUIRE	"/* ksan: acquire */"
#define KSAN_MARK_LOCKED	"/* ksan: locked */"	/* its operand is the lock */
#define KSAN_MARK_RELEASE	"/* ksan: release */"
#define KSAN_MARK_WMB		"/* ksan: wmb */"
#define KSAN_MARK_MB		"/* ksan: mb */"

#endif
