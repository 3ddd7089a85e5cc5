/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An image is code that was mapped at some time: the kernel, a module's text, or a module's
 * init text. The module generation is a counter that goes up whenever an image comes or
 * goes, so an address and a generation name one image even after another has taken its place.
 */
#ifndef _KSAN_CONTEXT_IMAGE_H
#define _KSAN_CONTEXT_IMAGE_H

#include <linux/buildid.h>
#include <linux/list.h>
#include <linux/module.h>

#include "base/compat.h"

#define KSAN_STILL_LOADED U32_MAX

/**
 * struct ksan_image - one image
 * @node: in the list of images, which is read under RCU
 * @rcu: to free it
 * @module: only compared, never followed; NULL for the kernel
 * @range: its addresses
 * @first_generation: the first in which it was mapped
 * @end_generation: the first in which it no longer was, or KSAN_STILL_LOADED
 * @number: what the raw format calls it; 0 for the kernel
 * @init: it is a module's init text
 * @instrumented: ksan-build made it
 * @has_async: its module has scheduled an async function; set in the core text's image
 * @build_id_size: 0 if it has no build ID
 * @build_id: the ID's bytes
 * @name: the module's name, or "vmlinux"
 */
struct ksan_image {
	struct list_head node;
	struct rcu_head rcu;
	const struct module *module;
	struct ksan_range range;
	u32 first_generation;
	u32 end_generation;
	unsigned int number;
	bool init;
	bool instrumented;
	bool has_async;
	u8 build_id_size;
	u8 build_id[BUILD_ID_SIZE_MAX];
	char name[MODULE_NAME_LEN];
};

extern struct ksan_image ksan_kernel_image;
extern unsigned long ksan_kernel_offset;	/* by which KASLR moved it */
extern u32 ksan_module_generation;

/**
 * ksan_generation() - read the module generation, to record it with a code address
 *
 * Return: the current one.
 */
static inline u32 ksan_generation(void)
{
	return READ_ONCE(ksan_module_generation);
}

/**
 * ksan_image_at() - find the image of a code address
 * @address: the address
 * @generation: the module generation in which it was recorded
 *
 * Context: Any, in an RCU read section.
 * Return: the image, or NULL.
 */
const struct ksan_image *ksan_image_at(unsigned long address, u32 generation);

/**
 * ksan_image_after() - step through the modules' images
 * @image: the last one, or NULL to start
 *
 * Context: An RCU read section.
 * Return: the next, or NULL.
 */
const struct ksan_image *ksan_image_after(const struct ksan_image *image);

/**
 * ksan_image_named() - find a loaded module's core text
 * @name: the module's name, or "" for the kernel
 *
 * Context: An RCU read section.
 * Return: the image, or NULL.
 */
const struct ksan_image *ksan_image_named(const char *name);

/**
 * ksan_image_note_async() - note that a module schedules an async function
 * @pc: an address in its code
 */
void ksan_image_note_async(unsigned long pc);

/**
 * ksan_image_has_async() - test whether a module has done so
 * @mod: a loaded module
 *
 * Return: true if it has.
 */
bool ksan_image_has_async(const struct module *mod);

/**
 * ksan_image_add() - add a module's images, unless they are there
 * @mod: the module
 * @instrumented: whether ksan-build made it
 *
 * Context: The caller serialises this, ksan_image_end() and ksan_image_prune().
 */
void ksan_image_add(const struct module *mod, bool instrumented);

/**
 * ksan_image_end() - note that a module's code is being unmapped
 * @mod: the module
 * @init_only: only its init text is
 *
 * Return: whether that code is instrumented.
 */
bool ksan_image_end(const struct module *mod, bool init_only);

/**
 * ksan_image_prune() - free the images that were unmapped long ago
 * @needed: says whether any finding is from the generations @first to before @end
 */
void ksan_image_prune(bool (*needed)(u32 first, u32 end));

int ksan_image_init(void);
void ksan_image_exit(void);

#endif
