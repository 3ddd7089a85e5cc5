/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_IMAGE_H
#define _KSAN_IMAGE_H

#include <linux/buildid.h>
#include <linux/list.h>
#include <linux/module.h>

#include "base/compat.h"

#define KSAN_ERA_OPEN U32_MAX

/*
 * Code that was mapped at some time: the kernel, a module's text, or a module's
 * init text. Time is counted in eras, and each change of the set starts one.
 */
struct ksan_image {
	struct list_head node;
	struct rcu_head rcu;
	const struct module *module;	/* only compared, never followed */
	struct ksan_range range;
	u32 first_era;
	u32 end_era;
	unsigned int number;		/* 0 for the kernel */
	bool init;
	bool watched;			/* built by ksan-build */
	u8 build_id_size;
	u8 build_id[BUILD_ID_SIZE_MAX];
	char name[MODULE_NAME_LEN];
};

extern struct ksan_image ksan_kernel_image;
extern unsigned long ksan_kernel_offset;

extern u32 ksan_era;

static inline u32 ksan_image_era(void)
{
	return READ_ONCE(ksan_era);
}

/* Safe in any context, inside an RCU read section. */
const struct ksan_image *ksan_image_at(unsigned long address, u32 era);

/* The modules' images, from NULL to NULL, likewise. */
const struct ksan_image *ksan_image_after(const struct ksan_image *image);

/* The kernel for "", else the core text of a loaded module. Needs an RCU read section. */
const struct ksan_image *ksan_image_named(const char *name);

/* The callers of these three take turns. Adding a module twice does nothing. */
void ksan_image_add(const struct module *mod, bool watched);
/* Returns whether the module was watched. */
bool ksan_image_end(const struct module *mod, bool init_only);
/* Frees images long gone, but not those of eras from @first to before @end that are @needed. */
void ksan_image_prune(bool (*needed)(u32 first, u32 end));

int ksan_image_init(void);
void ksan_image_exit(void);

#endif
