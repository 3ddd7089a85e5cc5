// SPDX-License-Identifier: GPL-2.0

#include <linux/elf.h>
#include <linux/fs.h>
#include <linux/rculist.h>
#include <linux/slab.h>

#include "arch/arch.h"
#include "base/stats.h"
#include "context/image.h"

#define NOTE_BUILD_ID	3
#define KERNEL_NOTES	"/sys/kernel/notes"

/* A stack that was taken this few generations ago may yet become part of a report. */
#define GENERATIONS_KEPT	512

struct ksan_image ksan_kernel_image = { .name = "vmlinux", .end_generation = KSAN_STILL_LOADED };
unsigned long ksan_kernel_offset;

static LIST_HEAD(images);	/* newest first; read under RCU */
static unsigned int last_number;
u32 ksan_module_generation __read_mostly;

const struct ksan_image *ksan_image_at(unsigned long address, u32 generation)
{
	const struct ksan_image *image;

	if (ksan_in_range(&ksan_kernel_image.range, address))
		return &ksan_kernel_image;

	list_for_each_entry_rcu(image, &images, node)
		if (ksan_in_range(&image->range, address) && generation >= image->first_generation &&
		    generation < READ_ONCE(image->end_generation))
			return image;
	return NULL;
}

const struct ksan_image *ksan_image_after(const struct ksan_image *image)
{
	const struct list_head *next = rcu_dereference(list_next_rcu(image ? &image->node : &images));

	return next == &images ? NULL : list_entry(next, struct ksan_image, node);
}

const struct ksan_image *ksan_image_named(const char *name)
{
	const struct ksan_image *image;

	if (!*name)
		return &ksan_kernel_image;

	list_for_each_entry_rcu(image, &images, node)
		if (!image->init && READ_ONCE(image->end_generation) == KSAN_STILL_LOADED &&
		    !strcmp(image->name, name))
			return image;
	return NULL;
}

void ksan_image_note_async(unsigned long pc)
{
	const struct ksan_image *image;

	rcu_read_lock();
	image = ksan_image_at(pc, ksan_generation());
	image = image ? ksan_image_named(image->name) : NULL;
	if (image)
		WRITE_ONCE(((struct ksan_image *)image)->has_async, true);
	rcu_read_unlock();
}

bool ksan_image_has_async(const struct module *mod)
{
	const struct ksan_image *image;
	bool has_async;

	rcu_read_lock();
	image = ksan_image_named(mod->name);
	has_async = image && READ_ONCE(image->has_async);
	rcu_read_unlock();
	return has_async;
}

/*
 * Stock kernels keep no module's build ID, and don't export its section table.
 * So this goes through all read-only data, and through KASAN's gaps in it, for
 * the first thing that looks like the note.
 */
static noinline __no_sanitize_address void find_build_id(struct ksan_image *image, const void *start,
							 size_t size)
{
	const void *end = start + size;

	for (; start + sizeof(struct elf64_note) + sizeof("GNU") <= end; start += sizeof(u32)) {
		const struct elf64_note *note = start;
		const char *name = start + sizeof(*note), *id = name + sizeof("GNU");

		if (note->n_type == NOTE_BUILD_ID && note->n_namesz == sizeof("GNU") &&
		    !memcmp(name, "GNU", sizeof("GNU")) && note->n_descsz <= BUILD_ID_SIZE_MAX &&
		    note->n_descsz <= (const char *)end - id) {
			image->build_id_size = note->n_descsz;
			memcpy(image->build_id, id, note->n_descsz);
			return;
		}
	}
}

static void add_part(const struct module *mod, bool instrumented, bool init)
{
	struct ksan_layout layout = ksan_layout_of(mod);
	struct ksan_image *image;

	if (init && !layout.init_text.size)
		return;

	/* The modules that came before ksan are added inside an RCU read section. */
	image = kzalloc(sizeof(*image), GFP_ATOMIC);
	if (!image) {
		ksan_count(dropped_images);
		return;
	}

	image->module = mod;
	image->range = init ? layout.init_text : layout.text;
	image->first_generation = ksan_module_generation;
	image->end_generation = KSAN_STILL_LOADED;
	image->number = ++last_number;
	image->init = init;
	image->instrumented = instrumented;
	strscpy(image->name, mod->name, sizeof(image->name));
	find_build_id(image, (const void *)layout.rodata.base, layout.rodata.size);
	list_add_rcu(&image->node, &images);
	if (instrumented && !init)
		ksan_count(watched_modules);
}

static bool is_loaded_part(const struct ksan_image *image, const struct module *mod)
{
	return image->module == mod && image->end_generation == KSAN_STILL_LOADED;
}

void ksan_image_add(const struct module *mod, bool instrumented)
{
	const struct ksan_image *image;

	list_for_each_entry(image, &images, node)
		if (is_loaded_part(image, mod))
			return;

	WRITE_ONCE(ksan_module_generation, ksan_module_generation + 1);
	add_part(mod, instrumented, false);
	if (mod->state == MODULE_STATE_COMING)
		add_part(mod, instrumented, true);
}

bool ksan_image_end(const struct module *mod, bool init_only)
{
	struct ksan_image *image;
	bool instrumented = false;

	list_for_each_entry(image, &images, node) {
		if (!is_loaded_part(image, mod) || (init_only && !image->init))
			continue;
		WRITE_ONCE(image->end_generation, ksan_module_generation + 1);
		instrumented |= image->instrumented;
		if (image->instrumented && !image->init)
			ksan_add(watched_modules, -1);
	}
	WRITE_ONCE(ksan_module_generation, ksan_module_generation + 1);
	return instrumented;
}

void ksan_image_prune(bool (*needed)(u32 first, u32 end))
{
	struct ksan_image *image, *next;

	list_for_each_entry_safe(image, next, &images, node) {
		if (image->end_generation == KSAN_STILL_LOADED || ksan_module_generation - image->end_generation < GENERATIONS_KEPT ||
		    needed(image->first_generation, image->end_generation))
			continue;
		list_del_rcu(&image->node);
		kfree_rcu(image, rcu);
	}
}

/* The kernel exports neither its build ID nor its notes, except to user space. */
static ssize_t read_kernel_notes(void *notes, size_t size)
{
	struct file *file = filp_open(KERNEL_NOTES, O_RDONLY, 0);
	loff_t position = 0;
	ssize_t done;

	if (IS_ERR(file))
		return PTR_ERR(file);

	done = kernel_read(file, notes, size, &position);
	filp_close(file, NULL);
	return done;
}

int ksan_image_init(void)
{
	void *notes = kmalloc(PAGE_SIZE, GFP_KERNEL);
	ssize_t size = notes ? read_kernel_notes(notes, PAGE_SIZE) : -ENOMEM;

	if (size >= 0)
		find_build_id(&ksan_kernel_image, notes, size);
	else
		pr_err("cannot read the kernel's build ID from %s (error %zd): is sysfs mounted?\n",
		       KERNEL_NOTES, size);
	kfree(notes);

	ksan_arch_kernel_image(&ksan_kernel_image.range, &ksan_kernel_offset);
	return min_t(ssize_t, size, 0);
}

void ksan_image_exit(void)
{
	struct ksan_image *image, *next;

	list_for_each_entry_safe(image, next, &images, node)
		kfree(image);
}
