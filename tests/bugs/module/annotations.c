// SPDX-License-Identifier: GPL-2.0
/* Lockdep's annotations, where they are at some distance from the lock calls that they excuse. */

#include <linux/notifier.h>
#include <linux/rwsem.h>

#include "bugs.h"

static noinline void downgrade_then_lock(struct rw_semaphore *rwsem, struct mutex *mutex)
{
	downgrade_write(rwsem);
	mutex_lock(mutex);	/* shows: cycle_after_downgrade */
	mutex_unlock(mutex);
	up_read(rwsem);

	mutex_lock(mutex);
	down_write(rwsem);	/* shows: cycle_after_downgrade */
	up_write(rwsem);
	mutex_unlock(mutex);
}

static void nested_and_downgraded(void)
{
	static DECLARE_RWSEM(child);
	static DEFINE_MUTEX(log);

	down_write_nested(&child, SINGLE_DEPTH_NESTING);
	downgrade_then_lock(&child, &log);
}
CORRECT_CASE(nested_and_downgraded, LOCKDEP_SILENT);

static void cycle_after_downgrade(void)
{
	static DECLARE_RWSEM(child);
	static DEFINE_MUTEX(log);

	down_write(&child);
	downgrade_then_lock(&child, &log);
}
BUG_CASE(cycle_after_downgrade, "lock-order", "next one holds", LOCKDEP_TOO);

struct node {
	struct mutex mutex;
};

static void lock_node(struct node *node)
{
	mutex_lock(&node->mutex);
}

#ifdef CONFIG_DEBUG_LOCK_ALLOC
#define lock_node_nested(node, subclass) mutex_lock_nested(&(node)->mutex, subclass)
#else
#define lock_node_nested(node, subclass) ((void)(subclass), lock_node(node))
#endif

static void nested_in_a_wrapper(void)
{
	static struct node nodes[2];
	int i;

	for (i = 0; i < 2; i++)
		mutex_init(&nodes[i].mutex);
	for (i = 0; i < 2; i++) {
		lock_node(&nodes[i]);
		lock_node_nested(&nodes[!i], SINGLE_DEPTH_NESTING);
		mutex_unlock(&nodes[!i].mutex);
		mutex_unlock(&nodes[i].mutex);
	}
}
CORRECT_CASE(nested_in_a_wrapper, LOCKDEP_SILENT);

static DEFINE_MUTEX(bus);

static noinline void probe(struct node *node)
{
	static struct lock_class_key live;

	mutex_init(&node->mutex);
	lock_pair(&bus, &node->mutex);
	lockdep_set_class(&node->mutex, &live);
}

static void class_after_first_use(void)
{
	static struct node node;

	probe(&node);
	lock_pair(&node.mutex, &bus);
}
CORRECT_CASE(class_after_first_use, LOCKDEP_SILENT);

static void class_changed_in_header(void)
{
	static struct node node;

	mutex_init(&node.mutex);
	lock_pair(&bus, &node.mutex);
	promote(&node.mutex);
	lock_pair(&node.mutex, &bus);
}
CORRECT_CASE(class_changed_in_header, LOCKDEP_SILENT);

static void class_changed_by_core(void)
{
	static struct node node;

	mutex_init(&node.mutex);
	lock_pair(&bus, &node.mutex);
	core_promote(&node.mutex);
	lock_pair(&node.mutex, &bus);
}
CORRECT_CASE(class_changed_by_core, LOCKDEP_SILENT);

/* The core is given only the struct around the lock, as it is an early console's port. */
static void initialised_again_by_core(void)
{
	static struct srcu_notifier_head head;

	mutex_init(&head.mutex);
	lock_pair(&bus, &head.mutex);
	srcu_init_notifier_head(&head);
	lock_pair(&head.mutex, &bus);
	srcu_cleanup_notifier_head(&head);
}
CORRECT_CASE(initialised_again_by_core, LOCKDEP_SILENT);

static void initialised_again_by_library(void)
{
	static struct library_port port;

	mutex_init(&port.mutex);
	lock_pair(&bus, &port.mutex);
	library_reset(&port);
	lock_pair(&port.mutex, &bus);
}
CORRECT_CASE(initialised_again_by_library, LOCKDEP_SILENT);

static DEFINE_MUTEX(port);

static void retake_port(void)
{
	mutex_unlock(&port);
	mutex_lock(&port);
}

static void take_bus(void)
{
	mutex_lock(&bus);
	mutex_unlock(&bus);
}

static void retaken_then_nested_by_core(void)
{
	core_call_then_nest(&port, retake_port, take_bus);
	lock_pair(&bus, &port);
}
CORRECT_CASE(retaken_then_nested_by_core, LOCKDEP_SILENT);

static noinline void make_outer(struct mutex *mutex)
{
	lock_set_subclass(&mutex->dep_map, SINGLE_DEPTH_NESTING, _RET_IP_);
}

static void subclass_while_held(void)
{
	static DEFINE_MUTEX(peer);

	mutex_lock(&peer);
	make_outer(&peer);
	mutex_lock(&bus);
	mutex_unlock(&bus);
	mutex_unlock(&peer);
	lock_pair(&bus, &peer);
}
CORRECT_CASE(subclass_while_held, LOCKDEP_SILENT);

#ifdef CONFIG_LOCKDEP
static void move_to_class(struct mutex *mutex, int level)
{
	static struct lock_class_key levels[2];

	lockdep_set_class(mutex, &levels[level]);
}
#else
#define move_to_class(mutex, level) ((void)(mutex), (void)(level))
#endif

static noinline void grow_tree(struct mutex *root)
{
	move_to_class(root, 1);
}

static void class_changed_by_stub(void)
{
	static struct mutex root;

	mutex_init(&root);
	lock_pair(&bus, &root);
	grow_tree(&root);
	lock_pair(&root, &bus);
}
CORRECT_CASE(class_changed_by_stub, LOCKDEP_SILENT);

#define grow_by(root, levels) do { if (levels) move_to_class(root, levels); } while (0)

static noinline void grow_by_macro(struct mutex *root)
{
	grow_by(root, 1);
}

static void class_changed_within_macro(void)
{
	static struct mutex root;

	mutex_init(&root);
	lock_pair(&bus, &root);
	grow_by_macro(&root);
	lock_pair(&root, &bus);
}
CORRECT_CASE(class_changed_within_macro, LOCKDEP_SILENT);

#ifdef CONFIG_LOCKDEP
static void make_directory(struct mutex *mutex)
{
	static struct lock_class_key directory;

	mutex_init(mutex);
	lockdep_set_class(mutex, &directory);
}
#else
#define make_directory(mutex) ((void)(mutex))
#endif

static noinline void turn_into_directory(struct mutex *mutex)
{
	make_directory(mutex);
}

static void initialised_only_for_lockdep(void)
{
	static struct mutex inode;

	mutex_init(&inode);
	lock_pair(&bus, &inode);
	turn_into_directory(&inode);
	lock_pair(&inode, &bus);
}
CORRECT_CASE(initialised_only_for_lockdep, LOCKDEP_SILENT);

static noinline __noclone void prepare_buffer(struct mutex *mutex, bool is_new, bool is_root)
{
	static struct lock_class_key root;

	if (is_new)
		mutex_init(mutex);
	if (is_root)
		lockdep_set_class(mutex, &root);
}

static void class_changed_on_other_branch(void)
{
	static struct mutex buffer;

	prepare_buffer(&buffer, true, false);
	lock_pair(&bus, &buffer);
	prepare_buffer(&buffer, false, true);
	lock_pair(&buffer, &bus);
}
CORRECT_CASE(class_changed_on_other_branch, LOCKDEP_SILENT);

static noinline void with_peers(void (*take_inner)(struct mutex *inner))
{
	static struct mutex peers[2];
	int i;

	for (i = 0; i < 2; i++)
		mutex_init(&peers[i]);
	for (i = 0; i < 2; i++) {
		mutex_lock(&peers[i]);
		take_inner(&peers[!i]);
		mutex_unlock(&peers[i]);
	}
}

#ifdef CONFIG_LOCKDEP
static void wake_peer(struct mutex *peer)
{
	mutex_lock_nested(peer, SINGLE_DEPTH_NESTING);
	mutex_unlock(peer);
}
#else
static void wake_peer(struct mutex *peer)
{
	mutex_lock(peer);
	mutex_unlock(peer);
}
#endif

static void nested_only_in_twin(void)
{
	with_peers(wake_peer);
}
CORRECT_CASE(nested_only_in_twin, LOCKDEP_SILENT);

static void take_hidden(struct mutex *peer)
{
#ifdef CONFIG_LOCKDEP
	lockdep_off();
#endif
	mutex_lock(peer);
	mutex_unlock(peer);
#ifdef CONFIG_LOCKDEP
	lockdep_on();
#endif
}

static void lockdep_off_only_with_lockdep(void)
{
	with_peers(take_hidden);
}
CORRECT_CASE(lockdep_off_only_with_lockdep, LOCKDEP_SILENT);

static DEFINE_RAW_SPINLOCK(queue_lock);

static noinline enum hrtimer_restart serve_queue(struct hrtimer *timer)
{
	raw_spin_lock(&queue_lock);
	raw_spin_unlock(&queue_lock);
	return HRTIMER_NORESTART;
}

/* The queue is polled before its interrupt exists. */
static void masked_for_lockdep(void)
{
	if (IS_ENABLED(CONFIG_LOCKDEP))
		local_irq_disable();
	serve_queue(NULL);
	if (IS_ENABLED(CONFIG_LOCKDEP))
		local_irq_enable();
	in_hrtimer(serve_queue);
}
CORRECT_CASE(masked_for_lockdep, LOCKDEP_SILENT);

static noinline void parse_nested(struct mutex *outer, struct mutex *inner)
{
	mutex_lock(outer);
	if (IS_ENABLED(CONFIG_LOCKDEP))
		lockdep_assert_held(outer);
	core_lend(NULL);
	mutex_lock(inner);	/* shows: cycle_with_no_annotation */
	mutex_unlock(inner);
	mutex_unlock(outer);
}

/* Its helper has some marks of an annotation, and is none. */
static void cycle_with_no_annotation(void)
{
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	parse_nested(&one, &other);
	parse_nested(&other, &one);
}
BUG_CASE(cycle_with_no_annotation, "lock-order", "next one holds", LOCKDEP_TOO);

/* Neither a lock_release() in a comment, nor one for a map that is no lock's, hands a lock on. */
static noinline void end_transaction(void)
{
	/* This is no lock_release(map). */
#ifdef CONFIG_LOCKDEP
	static struct lock_class_key key;
	static struct lockdep_map commit = STATIC_LOCKDEP_MAP_INIT("commit", &key);

	rwsem_acquire_read(&commit, 0, 1, _THIS_IP_);
	rwsem_release(&commit, _THIS_IP_);
#endif
	barrier();
}

static void cycle_across_other_map(void)
{
	static DEFINE_MUTEX(inode);
	static DEFINE_MUTEX(group);

	lock_pair(&group, &inode);
	mutex_lock(&inode);
	end_transaction();
	mutex_lock(&group);	/* shows: cycle_across_other_map */
	mutex_unlock(&group);
	mutex_unlock(&inode);
}
BUG_CASE(cycle_across_other_map, "lock-order", "next one holds", LOCKDEP_TOO);

#ifdef lock_set_cmp_fn
/* The initialiser's site is hot, and so disabled, long before the last two. */
static void exempted_by_hot_code(void)
{
	static struct mutex many[2000];
	struct mutex *mutex;

	for (mutex = many; mutex < many + ARRAY_SIZE(many); mutex++) {
		mutex_init(mutex);
		lock_set_cmp_fn(mutex, any_order, NULL);
	}
	lock_pair(mutex - 1, mutex - 2);
	lock_pair(mutex - 2, mutex - 1);
}
CORRECT_CASE(exempted_by_hot_code, LOCKDEP_SILENT);
#endif

void take_client_in_both_orders(bool (*exempt)(struct mutex *mutex))
{
	static struct mutex peers[2];

	in_both_orders(peers, exempt);
}
EXPORT_SYMBOL_GPL(take_client_in_both_orders);
