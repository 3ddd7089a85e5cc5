/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What watched code, the compiler plugin and the module agree on. The plugin
 * includes this too, so it holds nothing but constants.
 */
#ifndef _KSAN_ABI_H
#define _KSAN_ABI_H

/* The type of an access. These are the bits of the kernel's KCSAN_ACCESS_*. */
#define KSAN_ACCESS_WRITE	0x01
#define KSAN_ACCESS_COMPOUND	0x02	/* reads, then writes */
#define KSAN_ACCESS_MARKED	0x04
#define KSAN_ACCESS_ASSERT	0x08
#define KSAN_ACCESS_REORDERED	0x10	/* watched at a later point; an assertion, for a scope */

/* And these are ksan's own. */
#define KSAN_ACCESS_FREE	0x20
#define KSAN_ACCESS_UNFENCED	0x40	/* the store to a flag that follows does not publish it */
#define KSAN_ACCESS_STOCK	0x80	/* in code that was not rebuilt */
#define KSAN_ACCESS_MASK	0xff

/* Above them, a hash of the member or variable that is accessed, or zero. */
#define KSAN_GROUP_SHIFT	8
#define KSAN_GROUP_LIMIT	0x7fffff

/* Of the plain stores that one marked store overtakes, the nearest are watched behind it. */
#define KSAN_MAX_REORDERED	4

/* A struct ksan_switch. The site is on while its first byte is zero. */
#define KSAN_SWITCH_BYTES	12

/* A struct ksan_context, as far as inline code touches it. */
#define KSAN_RING_BYTES		2048
#define KSAN_FRAME_BYTES	16
#define KSAN_CONTEXT_NEXT	KSAN_RING_BYTES
#define KSAN_CONTEXT_TASK	(KSAN_RING_BYTES + 8)
#define KSAN_CONTEXT_LEVEL	(KSAN_RING_BYTES + 16)
#define KSAN_CONTEXT_CALLEE	(KSAN_RING_BYTES + 24)
#define KSAN_CONTEXT_CAUSE	(KSAN_RING_BYTES + 32)
#define KSAN_CONTEXT_FLOOR	(KSAN_RING_BYTES + 40)

/* The bits of preempt_count() that tell the contexts of one CPU apart. */
#define KSAN_LEVEL_MASK		0xff0100

/* What __ksan_model() is told of a call: an effect of models.h, and these. */
#define KSAN_CALL_EFFECT	0x0ff
#define KSAN_CALL_RETURNED	0x100
#define KSAN_CALL_TRUSTED	0x200	/* every use of the object is seen */
#define KSAN_CALL_TRY		0x400	/* if it fails, it has learned nothing */
#define KSAN_CALL_STALE		0x800	/* the caller has left raising the floor to the hook */

/* The detail of a call on a lock: its kind, and these. */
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
#define KSAN_LOCK_HANDED	0x040	/* another task may release it */
#define KSAN_LOCK_MAY_FAIL	0x080
#define KSAN_LOCK_PRIVATE	0x100

/* The name of a lock or an access is NAME@STORAGE@VARIABLE@TYPE. Parts may be empty or left off. */
#define KSAN_NAME_SEPARATOR	"@"
#define KSAN_NAME_SIZE		96	/* with its terminator */
#define KSAN_NAMELESS_LOCK	"(a lock with no name)"

/* What a function may be to __ksan_callback(), going by its type. */
#define KSAN_CALLBACK_DEFERRED	1	/* of a work item, timer, tasklet or irq_work */
#define KSAN_CALLBACK_LEAKY	2	/* the same, and hands that to unseen code */
#define KSAN_CALLBACK_THREAD	3
#define KSAN_CALLBACK_IRQ	4
#define KSAN_CALLBACK_HANDLER	5	/* of a file or a parameter, or a module's init or exit */

/* What is blamed for a floor that was raised late. */
#define KSAN_HOT_CODE		"(hot code)"

/* Comments in the assembly, by which the plugin knows barriers. */
#define KSAN_MARK_ACQUIRE	"/* ksan: acquire */"
#define KSAN_MARK_LOCKED	"/* ksan: locked */"	/* its operand is the lock */
#define KSAN_MARK_RELEASE	"/* ksan: release */"
#define KSAN_MARK_WMB		"/* ksan: wmb */"
#define KSAN_MARK_MB		"/* ksan: mb */"

#endif
