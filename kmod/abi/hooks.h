/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The hooks: the functions of ksan.ko to which the compiler plugin adds calls. The
 * module defines them against these prototypes, and the plugin derives GCC's types
 * from the same ones, so they use only the language's own types.
 */
#ifndef _KSAN_ABI_HOOKS_H
#define _KSAN_ABI_HOOKS_H

/*
 * Every instrumented function refers to the entry hook, and its name holds the checksum
 * from version.mk. So a module that was built for another ABI fails to load.
 */
#define KSAN_PASTE_VERSION(version)	__ksan_enter_##version
#define KSAN_ENTER_NAME(version)	KSAN_PASTE_VERSION(version)
#define __ksan_enter			KSAN_ENTER_NAME(KSAN_ABI_VERSION)

/**
 * __ksan_enter() - find the caller's context, when this CPU's cached one is another's
 *
 * Return: a struct ksan_context, which is a shared dummy if the caller can have none.
 */
void *__ksan_enter(void);

/**
 * __kcsan_check_access() - examine an access whose site is enabled
 * @address: the first byte that the caller is about to touch
 * @size: the number of bytes
 * @type: KSAN_ACCESS_* flags, and the site's group above them
 * @site_flag: the site's struct ksan_site_flag
 * @gate_flag: that of its gate, or NULL
 * @name: what the source calls the data, or NULL
 *
 * The name is KCSAN's because objtool allows a call to it while user access is on.
 */
void __kcsan_check_access(const void *address, unsigned long size, int type, void *site_flag,
			  void *gate_flag, const char *name);

/**
 * __ksan_model() - follow a call that has a row in models.def or sleepers.def
 * @what: an enum ksan_effect, and KSAN_CALL_* flags
 * @object: the row's object, such as a lock
 * @detail: the row's detail; effects.def says what it is for each effect
 * @success: after the call, whether it returned what the row asks for
 * @site_flag: the call site's struct ksan_site_flag
 * @name: of the lock if the object is one, else of the function
 */
void __ksan_model(unsigned int what, const void *object, long detail, bool success,
		  void *site_flag, const char *name);

/**
 * __ksan_callback() - note the start of a function that may be a callback
 * @kind: a KSAN_CALLBACK_*
 * @object: the work item, timer or the like that it was given, or NULL
 * @floor: the context's floor before the function's entry code raised it
 * @function: the function's address
 * @caller: its return address
 *
 * Return: the state to pass to __ksan_callback_end(); 0 if this is no callback.
 */
unsigned long __ksan_callback(unsigned int kind, const void *object, unsigned long floor,
			      const void *function, const void *caller);

/**
 * __ksan_callback_end() - note that such a function returns
 * @kind: as at its start
 * @object: as at its start
 * @state: what __ksan_callback() returned
 */
void __ksan_callback_end(unsigned int kind, const void *object, unsigned long state);

/**
 * __ksan_seqlock() - note what the kernel's annotations leave out about a seqlock read section
 * @step: a KSAN_SEQ_*
 */
void __ksan_seqlock(unsigned int step);

/**
 * __tsan_func_entry() - record a basic block of code built with --trace
 * @index: the block's own 32-bit variable, which starts as zero
 *
 * The name is TSan's because objtool allows a call to it while user access is on.
 */
void __tsan_func_entry(void *index);

/**
 * __ksan_indirect_call() - record an indirect call of code built with --trace
 * @callee: the function that is about to be called
 */
void __ksan_indirect_call(const void *callee);

#endif
