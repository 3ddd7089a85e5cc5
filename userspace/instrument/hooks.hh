/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The hooks, as functions that the plugin can add calls to. Each one's name and types come
 * from its prototype in kmod/abi/hooks.h, so the plugin and ksan.ko cannot disagree on them.
 */
#ifndef KSAN_INSTRUMENT_HOOKS_HH
#define KSAN_INSTRUMENT_HOOKS_HH

#include "builder.hh"

#include "../../kmod/abi/hooks.h"

/* Keeps the hooks' declarations from GCC's garbage collector. */
extern const ggc_root_tab hook_roots[];

/* The declaration of the hook called @name, or NULL if there is none yet. */
tree find_hook(const char *name);

tree declare_hook(const char *name, tree type);

/* GCC's node for a type in a prototype. A type that is not listed here does not compile. */
template <typename Type> tree type_node()
{
	if constexpr (std::is_pointer_v<Type>) {
		return ptr_type_node;
	} else if constexpr (std::is_same_v<Type, bool>) {
		return boolean_type_node;
	} else if constexpr (std::is_same_v<Type, int>) {
		return integer_type_node;
	} else if constexpr (std::is_same_v<Type, unsigned int>) {
		return unsigned_type_node;
	} else if constexpr (std::is_same_v<Type, long>) {
		return long_integer_type_node;
	} else if constexpr (std::is_same_v<Type, unsigned long>) {
		return long_unsigned_type_node;
	} else {
		static_assert(std::is_void_v<Type>, "add this type to type_node()");
		return void_type_node;
	}
}

/* A call takes one tree for each parameter of the prototype, whatever its type. */
template <typename> using argument_for = tree;

template <typename Prototype> struct hook;

template <typename Result, typename... Parameters> struct hook<Result(Parameters...)> {
	static constexpr size_t parameter_count = sizeof...(Parameters);

	constexpr explicit hook(const char *name) : name(name)
	{
	}

	/* Appends a call of the hook to @seq. Returns its result, if it has one. */
	tree append(gimple_seq *seq, location_t location,
		    argument_for<Parameters>... arguments) const
	{
		return append_call(seq, location, decl(), { arguments... });
	}

	/* Inserts a call of the hook before @stmt. */
	void insert(gimple *stmt, location_t location, argument_for<Parameters>... arguments) const
	{
		gimple_seq seq = NULL;

		append(&seq, location, arguments...);
		insert_before(stmt, seq);
	}

	/* Whether @stmt is a call of the hook that the plugin has added. */
	bool is_called_by(const gimple *stmt) const
	{
		tree callee = is_gimple_call(stmt) ? gimple_call_fndecl(stmt) : NULL_TREE;

		return callee && callee == find_hook(name);
	}

private:
	const char *name;

	tree decl() const
	{
		if (tree known = find_hook(name))
			return known;
		return declare_hook(name, build_function_type_list(type_node<Result>(),
								   type_node<Parameters>()...,
								   NULL_TREE));
	}
};

/* Two steps, because the entry hook's name is itself a macro. */
#define HOOK_NAME(function)	#function
#define HOOK(function)		hook<decltype(function)>{ HOOK_NAME(function) }

constexpr auto enter_hook = HOOK(__ksan_enter);
constexpr auto access_hook = HOOK(__kcsan_check_access);
constexpr auto model_hook = HOOK(__ksan_model);
constexpr auto callback_hook = HOOK(__ksan_callback);
constexpr auto callback_end_hook = HOOK(__ksan_callback_end);
constexpr auto seqlock_hook = HOOK(__ksan_seqlock);
constexpr auto block_hook = HOOK(__tsan_func_entry);
constexpr auto indirect_call_hook = HOOK(__ksan_indirect_call);

#endif
