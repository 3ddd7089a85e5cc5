// SPDX-License-Identifier: GPL-2.0
/* Recognises the compiler's __atomic and __sync built-ins, which the kernel does not annotate. */

#include "atomics.hh"

#include "decls.hh"

#include "../../kmod/abi/abi.h"

bool is_atomic_builtin(const gcall *call)
{
	if (gimple_call_internal_p(call))
		return startswith(internal_fn_name(gimple_call_internal_fn(call)), "ATOMIC_");
	return matches_any("__atomic_* __sync_*", callee_name(call)) &&
	       fndecl_built_in_p(gimple_call_fndecl(call));
}

/* The size of the access, or 0 for a fence. It ends the name, or is an argument's low byte. */
static unsigned long size_of(const gcall *call)
{
	if (gimple_call_internal_p(call, IFN_ATOMIC_COMPARE_EXCHANGE))
		return tree_to_uhwi(gimple_call_arg(call, 3)) & 0xff;
	if (gimple_call_internal_p(call))
		return 0;
	return strtoul(strrchr(callee_name(call), '_') + 1, NULL, 10);
}

bool atomic_access(const gcall *call, struct extent *extent, int *type)
{
	if (!is_atomic_builtin(call) || !size_of(call))
		return false;

	*extent = { gimple_call_arg(call, 0), size_int(size_of(call)) };
	*type = KSAN_ACCESS_MARKED;
	if (matches_any("__atomic_store_* __sync_lock_release_*", callee_name(call)))
		*type |= KSAN_ACCESS_WRITE;
	else if (!matches_any("__atomic_load_*", callee_name(call)))
		*type |= KSAN_ACCESS_WRITE | KSAN_ACCESS_COMPOUND;
	return true;
}

bool is_relaxed_atomic_store(const gcall *call)
{
	return is_atomic_builtin(call) && matches_any("__atomic_store_*", callee_name(call)) &&
	       integer_zerop(gimple_call_arg(call, 2));
}
