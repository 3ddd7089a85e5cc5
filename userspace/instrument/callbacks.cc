// SPDX-License-Identifier: GPL-2.0
/* Recognises likely callbacks by their types, and by the tables that point to them. */

#include "callbacks.hh"

#include "decls.hh"
#include "keys.hh"

#include "../../kmod/abi/abi.h"

/* The functions of kind KSAN_CALLBACK_HANDLER, by DECL_UID. */
static std::set<unsigned int> handlers;

static tree note_handler(tree *expr, int *, void *)
{
	if (TREE_CODE(*expr) == FUNCTION_DECL)
		handlers.insert(DECL_UID(*expr));
	return NULL_TREE;
}

/*
 * Whether @type is a table of handlers, which must return with no lock held. Other tables
 * are left out, as one of their functions may lock what another unlocks.
 */
static bool holds_handlers(tree type)
{
	for (const char *tag : { "file_operations", "proc_ops", "kernel_param_ops", "bin_attribute",
				 "device_attribute", "kobj_attribute", "pci_driver", "usb_driver",
				 "platform_driver" })
		if (has_tag(strip_array_types(type), tag))
			return true;
	return false;
}

void find_handlers(void)
{
	varpool_node *variable;
	cgraph_node *node;

	FOR_EACH_VARIABLE(variable)
		if (holds_handlers(TREE_TYPE(variable->decl)))
			walk_tree(&DECL_INITIAL(variable->decl), note_handler, NULL, NULL);
	FOR_EACH_DEFINED_FUNCTION(node)
		if (matches_any("init_module cleanup_module", node->name()))
			handlers.insert(DECL_UID(node->ultimate_alias_target()->decl));
}

unsigned int callback_kind(tree function)
{
	tree result = TREE_TYPE(TREE_TYPE(function)), first = DECL_ARGUMENTS(function);

	if (handlers.count(DECL_UID(function)))
		return KSAN_CALLBACK_HANDLER;
	if (first && has_tag(result, "irqreturn") && INTEGRAL_TYPE_P(TREE_TYPE(first)))
		return KSAN_CALLBACK_IRQ;
	if (!first || DECL_CHAIN(first) || !POINTER_TYPE_P(TREE_TYPE(first)))
		return 0;

	tree object = TREE_TYPE(TREE_TYPE(first));

	if (VOID_TYPE_P(object) && result == integer_type_node)
		return KSAN_CALLBACK_THREAD;
	if (is_deferred_work(object))
		return first_parameter_escapes(function) ? KSAN_CALLBACK_ESCAPING :
							   KSAN_CALLBACK_DEFERRED;
	return has_tag(object, "callback_head") ? KSAN_CALLBACK_HANDLER : 0;
}
