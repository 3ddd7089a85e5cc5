// SPDX-License-Identifier: GPL-2.0
/* Never loaded: cases.test looks at the code of each function. */

#include <linux/kobject.h>
#include <linux/ktime.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/workqueue.h>

/*
 * Defines a function that only instrumented code calls. It has no check of its
 * caller, so its code mentions the floor only if its body may acquire.
 */
#define INNER_FUNCTION(name)			\
	static noinline void name(void);	\
	static __used void call_##name(void)	\
	{					\
		name();				\
	}					\
	static noinline void name(void)

static __used void plain_store(int *data)
{
	*data = 1;
}

static __used void data_race_store(int *data)
{
	data_race(*data = 1);	/* The annotation is what is tested. */
}

static __used __no_kcsan void no_kcsan_store(int *data)
{
	*data = 1;
}

static DEFINE_MUTEX(private_mutex);
static DEFINE_MUTEX(escaped_mutex);

static __used struct mutex *let_escape(void)
{
	return &escaped_mutex;
}

INNER_FUNCTION(private_lock)
{
	mutex_lock(&private_mutex);
}

INNER_FUNCTION(escaped_lock)
{
	mutex_lock(&escaped_mutex);
}

/* models.def has no row for kobject_get(). */
INNER_FUNCTION(unknown_call)
{
	kobject_get(NULL);
}

INNER_FUNCTION(pure_call)
{
	ktime_get();
}

/* User space can answer another task. */
INNER_FUNCTION(parse_from_user)
{
	barrier_data(ERR_PTR(kstrtobool_from_user(NULL, 0, NULL)));
}

INNER_FUNCTION(parse_text)
{
	barrier_data(ERR_PTR(kstrtobool(NULL, NULL)));
}

static __used void three_stores(int *data)
{
	data[0] = 1;
	data[4] = 2;
	data[8] = 3;
}

/* The plugin makes no fast copy of a function that must not be cloned. */
static __used __noclone void three_stores_uncopied(int *data)
{
	data[0] = 1;
	data[4] = 2;
	data[8] = 3;
}

static __used int shared = 1;

/* The store gives the function a site, without which it would have no fast copy. */
INNER_FUNCTION(two_unknown_calls)
{
	shared = 2;
	kobject_get(NULL);
	kobject_get(NULL);
}

static __used void unfenced_stores(int *data)
{
	data[0] = 1;
	WRITE_ONCE(data[4], 1);
}

static __used void fenced_stores(int *data)
{
	data[0] = 1;
	smp_wmb();	/* Keeps the plain store ahead of the marked one. */
	WRITE_ONCE(data[4], 1);
}

static __used void work_function(struct work_struct *work)
{
}

static __used void other_function(struct kobject *object)
{
}

static __used void indirect_call(void (*function)(void))
{
	function();
}

MODULE_DESCRIPTION("Code for the tests of ksan's compiler plugin");
MODULE_LICENSE("GPL");
