// SPDX-License-Identifier: GPL-2.0
/* Where the loading and unloading of modules come in. */

#include <linux/module.h>
#include <linux/rculist.h>

#include "arch/arch.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/history.h"
#include "context/image.h"
#include "export/export.h"
#include "hooks/exits.h"
#include "hooks/frees.h"
#include "hooks/modules.h"
#include "locking/graph.h"
#include "locking/leaks.h"
#include "locking/ownership.h"
#include "probe/target.h"
#include "report/log.h"
#include "sampling/register.h"

static DEFINE_MUTEX(modules_mutex);	/* held to change the images */

/* A module's own list of what it uses changes only while it loads or unloads. */
static bool uses_ksan(const struct module *mod)
{
	const struct module_use *use;

	list_for_each_entry(use, &mod->target_list, target_list)
		if (use->target == THIS_MODULE)
			return true;
	return false;
}

static int module_coming(const struct module *mod)
{
	bool instrumented = uses_ksan(mod);
	int err = instrumented ? (ksan_frees_attach() ?: ksan_exits_attach()) : 0;

	if (!err)
		ksan_image_add(mod, instrumented);
	return err;
}

static void detach_tracepoints(void)
{
	ksan_exits_detach();
	ksan_frees_detach();
}

static void module_live(const struct module *mod)
{
	ksan_console_flush();
	if (ksan_image_end(mod, true))
		ksan_history_forget(ksan_layout_of(mod).init_text);
}

/* The module's exit function has returned, and its code is still there. */
static void module_going(const struct module *mod)
{
	if (READ_ONCE(ksan_enabled) && ksan_stat(watched_modules)) {
		ksan_check_leaks(mod);
		ksan_check_unloading(mod);
	}
	ksan_graph_forget_module(mod);
	/* Print the reports now, while the kernel still has the module's symbols. */
	ksan_console_flush();

	if (ksan_image_end(mod, false)) {
		ksan_history_forget(ksan_layout_of(mod).text);
		ksan_history_forget(ksan_layout_of(mod).init_text);
		ksan_sampling_forget(mod);
		if (!ksan_stat(watched_modules))
			detach_tracepoints();
	}
	ksan_target_remove(mod);
	ksan_image_prune(ksan_logs_refer_to);
}

static int module_changed(struct notifier_block *block, unsigned long state, void *mod)
{
	int err = 0;

	mutex_lock(&modules_mutex);
	if (state == MODULE_STATE_COMING)
		err = module_coming(mod);
	else if (state == MODULE_STATE_LIVE)
		module_live(mod);
	else if (state == MODULE_STATE_GOING)
		module_going(mod);
	mutex_unlock(&modules_mutex);
	return notifier_from_errno(err);
}

static struct notifier_block module_block = { .notifier_call = module_changed };

/* The head of the list of modules is not exported, so go round from ksan's own entry. */
static void add_loaded_modules(void)
{
	const struct module *mod;

	rcu_read_lock();
	list_for_each_entry_rcu(mod, &THIS_MODULE->list, list)
		if (ksan_arch_is_module_address(&mod->list) &&
		    (mod->state == MODULE_STATE_LIVE || mod->state == MODULE_STATE_COMING))
			ksan_image_add(mod, false);
	rcu_read_unlock();
}

int ksan_modules_init(void)
{
	int err = register_module_notifier(&module_block);

	if (err)
		return err;

	mutex_lock(&modules_mutex);
	add_loaded_modules();
	mutex_unlock(&modules_mutex);
	return 0;
}

void ksan_modules_exit(void)
{
	/* The kprobes go first, since without the notifier one could outlive its module. */
	ksan_targets_remove_all();
	unregister_module_notifier(&module_block);
	detach_tracepoints();
}
