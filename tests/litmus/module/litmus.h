/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A case is two functions, each with a context in which it is called again and
 * again. To add one, write the functions and a line such as
 *
 *	RACY(name, KTHREAD(one), HARDIRQ(other));
 *
 * In each function of a racy case, the access that must be reported has a
 * comment "races: read SIZE" or "races: write SIZE" on its line. Cases may share
 * a function, but no two racy ones may share both.
 */
#ifndef _LITMUS_H
#define _LITMUS_H

#include <linux/compiler.h>
#include <linux/types.h>

enum litmus_context { IN_KTHREAD, IN_SYSCALL, IN_SOFTIRQ, IN_HARDIRQ, IN_NMI };

struct litmus_side {
	enum litmus_context context;
	void (*run)(void);
	const char *function;
};

struct litmus_case {
	const char *name;
	const char *family;		/* tells the scripts how to run and judge it */
	struct litmus_side sides[2];	/* on CPUs 0 and 1 */
	bool one_cpu;			/* both on CPU 0 */
	bool caught;			/* no other evidence will do */
	int (*begin)(void);
	void (*end)(void);
};

#define KTHREAD(function)	{ IN_KTHREAD, function, #function }
#define SYSCALL(function)	{ IN_SYSCALL, function, #function }
#define SOFTIRQ(function)	{ IN_SOFTIRQ, function, #function }
#define HARDIRQ(function)	{ IN_HARDIRQ, function, #function }
#define NMI(function)		{ IN_NMI, function, #function }

#define LITMUS_TABLE "litmus_cases"

#define LITMUS(id, ...)								\
	static const struct litmus_case case_##id = { #id, __VA_ARGS__ };	\
	static const struct litmus_case *const entry_##id				\
		__used __section(LITMUS_TABLE) = &case_##id

/* Run until reported, as that kind. */
#define RACY(id, one, other, ...)	LITMUS(id, "data-race", { one, other }, __VA_ARGS__)
#define BROKEN(id, one, other, ...)	LITMUS(id, "exclusive", { one, other }, __VA_ARGS__)

/* Run for a number of contended calls, and never reported. */
#define GUARDED(id, one, other, ...)	LITMUS(id, "guarded", { one, other }, __VA_ARGS__)
#define CORRECT(id, one, other, ...)	LITMUS(id, "correct", { one, other }, __VA_ARGS__)

/* Run by name, by a test of its own. */
#define SPECIAL(id, one, other, ...)	LITMUS(id, "special", { one, other }, __VA_ARGS__)

/* Makes the compiler load a value, and touches no other memory. */
static __always_inline void use(unsigned long value)
{
	asm volatile("" : : "r"(value));
}

/* At least one byte of the calling process, for a SYSCALL() side. */
extern const char __user *litmus_user_bytes;

/* In a file that is built with no instrumentation. */
void unwatched_lock(void);
void unwatched_unlock(void);
void unwatched_increment(int *value);

#endif
