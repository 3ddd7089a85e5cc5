// SPDX-License-Identifier: GPL-2.0
/*
 * Objects that look private to this file, but are also released where ksan
 * cannot see it, or by another name. Each has one way out.
 */

#include "neighbour.h"
#include "once.h"
#include "unwatched.h"

/* One side locks @mutex in plain sight, and the other as given. */
#define ESCAPED(id, mutex, enter, leave, ...) \
	SECTIONS(id, mutex_lock(mutex), mutex_unlock(mutex), enter, leave, __VA_ARGS__)

SECTIONS(lock_of_unwatched_file, core_lock(), core_unlock(), core_lock(), core_unlock());
SECTIONS(lock_of_watched_file, neighbour_lock(), neighbour_unlock(), neighbour_lock(),
	 neighbour_unlock());

DEFINE_MUTEX(driver_mutex);
ESCAPED(global_lock, &driver_mutex, core_lock_driver(), core_unlock_driver());

static DEFINE_MUTEX(passed);
ESCAPED(lock_as_argument, &passed, core_mutex_lock(&passed), core_mutex_unlock(&passed));

static DEFINE_MUTEX(lent);
ESCAPED(lock_lent_to_watched_file, &lent, neighbour_mutex_lock(&lent),
	neighbour_mutex_unlock(&lent));

static DEFINE_SPINLOCK(half_seen);
SECTIONS(unlocked_by_unwatched, spin_lock(&half_seen), spin_unlock(&half_seen),
	 spin_lock(&half_seen), core_spin_unlock(&half_seen));

static DEFINE_MUTEX(initialized);
static const struct port_config fixed_config = { .mutex = &initialized };
ESCAPED(lock_in_initializer, &initialized, core_lock_config(&fixed_config),
	core_unlock_config(&fixed_config));

static DEFINE_MUTEX(assigned);
static struct port_config late_config;

static void fill_config(void)
{
	late_config.mutex = &assigned;
}

ESCAPED(lock_stored_in_pointer, &assigned, core_lock_config(&late_config),
	core_unlock_config(&late_config), .setup = fill_config);

static DEFINE_MUTEX(returned);

static noinline struct mutex *get_returned(void)
{
	return &returned;
}

ESCAPED(lock_returned_by_helper, &returned, core_mutex_lock(get_returned()),
	core_mutex_unlock(get_returned()));

static DEFINE_MUTEX(forwarded);

static noinline void forward(struct mutex *mutex, bool lock)
{
	if (lock)
		core_mutex_lock(mutex);
	else
		core_mutex_unlock(mutex);
}

ESCAPED(lock_forwarded_by_helper, &forwarded, forward(&forwarded, true),
	forward(&forwarded, false));

static DEFINE_MUTEX(aliased);
static struct mutex *alias __used = &aliased;
ESCAPED(lock_through_alias, &aliased, mutex_lock(alias), mutex_unlock(alias));

static DEFINE_MUTEX(numbered);
static unsigned long cookie __used;

static void make_cookie(void)
{
	cookie = (unsigned long)&numbered;
}

ESCAPED(lock_as_integer, &numbered, core_lock_at(NULL, cookie), core_unlock_at(NULL, cookie),
	.setup = make_cookie);

static DEFINE_MUTEX(indirect);
static void (*unlock_method)(struct mutex *mutex) __used = mutex_unlock;
ESCAPED(unlock_by_function_pointer, &indirect, mutex_lock(&indirect), unlock_method(&indirect));

static DEFINE_MUTEX(excused);

static noinline __no_kcsan void lock_excused(void)
{
	mutex_lock(&excused);
}

static noinline __no_kcsan void unlock_excused(void)
{
	mutex_unlock(&excused);
}

ESCAPED(lock_in_no_kcsan_function, &excused, lock_excused(), unlock_excused());

static struct port static_port = { .mutex = __MUTEX_INITIALIZER(static_port.mutex) };
ESCAPED(lock_by_container_of, &static_port.mutex, core_lock_port_of(&static_port.number),
	core_unlock_port_of(&static_port.number));

static struct port *heap_port;

static void make_port(void)
{
	heap_port = kzalloc(sizeof(*heap_port), GFP_SURE);
	mutex_init(&heap_port->mutex);
}

static void free_port(void)
{
	kfree(heap_port);
}

ESCAPED(lock_in_type_of_header, &heap_port->mutex, core_lock_port(heap_port),
	core_unlock_port(heap_port), .setup = make_port, .teardown = free_port);

struct uart {
	int baud;
	struct port port;
};

static struct uart uart = { .port.mutex = __MUTEX_INITIALIZER(uart.port.mutex) };
ESCAPED(lock_in_embedded_type, &uart.port.mutex, core_lock_port(&uart.port),
	core_unlock_port(&uart.port));

struct mixer {
	struct mutex mutex;
	int volume;
};

static struct mixer *mixer;

static void make_mixer(void)
{
	mixer = kzalloc(sizeof(*mixer), GFP_SURE);
	mutex_init(&mixer->mutex);
}

static void free_mixer(void)
{
	kfree(mixer);
}

ESCAPED(lock_as_first_member, &mixer->mutex, core_mutex_lock((struct mutex *)mixer),
	core_mutex_unlock((struct mutex *)mixer), .setup = make_mixer, .teardown = free_mixer);

struct codec {
	int rate;
	struct mutex mutex;
};

static struct codec *codec;

static void make_codec(void)
{
	codec = kzalloc(sizeof(*codec), GFP_SURE);
	mutex_init(&codec->mutex);
}

static void free_codec(void)
{
	kfree(codec);
}

ESCAPED(lock_by_offsetof, &codec->mutex, core_lock_at(codec, offsetof(struct codec, mutex)),
	core_unlock_at(codec, offsetof(struct codec, mutex)), .setup = make_codec,
	.teardown = free_codec);

static struct mutex buckets[2] = {
	__MUTEX_INITIALIZER(buckets[0]),
	__MUTEX_INITIALIZER(buckets[1]),
};

static int bucket __used = 1;
ESCAPED(lock_in_array, &buckets[1], core_mutex_lock(buckets + bucket),
	core_mutex_unlock(buckets + bucket));

static DEFINE_MUTEX(chosen);
static DEFINE_MUTEX(not_chosen);
ESCAPED(lock_chosen_at_run_time, &chosen, mutex_lock(bucket ? &chosen : &not_chosen),
	mutex_unlock(bucket ? &chosen : &not_chosen));

static DECLARE_COMPLETION(passed_done);
HANDOVER(completed_by_unwatched, core_complete(&passed_done), wait_for_completion(&passed_done));

static int passed_flag;
HANDOVER(released_by_unwatched, core_release(&passed_flag), sleep_until(xchg(&passed_flag, 0)));

static atomic_t excused_flag;

static noinline __no_kcsan void release_excused(void)
{
	atomic_set_release(&excused_flag, 1);
}

HANDOVER(released_in_no_kcsan_function, release_excused(),
	 sleep_until(atomic_xchg(&excused_flag, 0)));

static atomic_t watched_flag;

static noinline __no_kcsan bool acquire_excused(void)
{
	return atomic_xchg(&watched_flag, 0);
}

HANDOVER(acquired_in_no_kcsan_function, atomic_set_release(&watched_flag, 1),
	 sleep_until(acquire_excused()));

static int builtin_flag;

static bool take_builtin_flag(void)
{
	int set = 1;

	return __atomic_compare_exchange_n(&builtin_flag, &set, 0, false, __ATOMIC_ACQUIRE,
					   __ATOMIC_RELAXED);
}

HANDOVER(acquired_by_builtin_cmpxchg, __atomic_store_n(&builtin_flag, 1, __ATOMIC_RELEASE),
	 sleep_until(take_builtin_flag()));

static int *excused_object;

static noinline __no_kcsan void free_excused(void)
{
	sleep_until(smp_load_acquire(&excused_object));	/* pairs with fill_and_pass() */
	kfree(excused_object);
	excused_object = NULL;
	step();
}

static void fill_and_pass(void)
{
	int *object = kmalloc(sizeof(*object), GFP_SURE);

	store(*object);
	smp_store_release(&excused_object, object);	/* pairs with free_excused() */
}

CORRECT(freed_in_no_kcsan_function, fill_and_pass, free_excused);

static int called_back __used;

static void callback(void)
{
	update(called_back);
}

static void be_called_back(void)
{
	core_call_locked(callback);
}

CORRECT(callback_under_unwatched_lock, be_called_back, be_called_back, .order = IN_TURN);

static void (*lock_method)(void) __used = core_lock;
SECTIONS(lock_by_indirect_call, lock_method(), core_unlock(), lock_method(), core_unlock());
