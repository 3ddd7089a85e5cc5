// SPDX-License-Identifier: GPL-2.0
/* The file that takes the lists of abi/probe_list.h. */

#include <linux/capability.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "export/export.h"
#include "probe/target.h"

struct upload {
	struct mutex mutex;
	struct ksan_list_header header;
	struct ksan_list_header *list;	/* once the header is whole */
	size_t size;			/* of @header or @list, whichever is being filled */
	size_t filled;
};

static void start_over(struct upload *upload)
{
	kvfree(upload->list);
	upload->list = NULL;
	upload->size = sizeof(upload->header);
	upload->filled = 0;
}

static int probes_open(struct inode *inode, struct file *file)
{
	struct upload *upload;

	if (!capable(CAP_SYS_ADMIN))
		return -EACCES;

	upload = kzalloc(sizeof(*upload), GFP_KERNEL);
	if (!upload)
		return -ENOMEM;

	mutex_init(&upload->mutex);
	start_over(upload);
	file->private_data = upload;
	if ((file->f_mode & FMODE_WRITE) && (file->f_flags & O_TRUNC))
		ksan_targets_remove_all();
	return nonseekable_open(inode, file);
}

static int take_header(struct upload *upload)
{
	ssize_t size = ksan_list_size(&upload->header);

	if (size < 0)
		return size;

	upload->list = kvmalloc(size, GFP_KERNEL);
	if (!upload->list)
		return -ENOMEM;

	*upload->list = upload->header;
	upload->size = size;
	return 0;
}

static ssize_t take(struct upload *upload, const char __user *bytes, size_t size)
{
	char *to = (char *)(upload->list ?: &upload->header);
	int err = 0;

	size = min(size, upload->size - upload->filled);
	if (copy_from_user(to + upload->filled, bytes, size))
		return -EFAULT;
	upload->filled += size;

	if (upload->filled == upload->size && !upload->list)
		err = take_header(upload);
	if (upload->filled == upload->size && !err) {
		err = ksan_target_add(upload->list);
		if (!err)
			upload->list = NULL;
	}
	if (upload->filled == upload->size)
		start_over(upload);
	return err ?: size;
}

static ssize_t probes_write(struct file *file, const char __user *bytes, size_t size,
			    loff_t *position)
{
	struct upload *upload = file->private_data;
	ssize_t done;

	mutex_lock(&upload->mutex);
	done = take(upload, bytes, size);
	mutex_unlock(&upload->mutex);
	return done;
}

static int probes_release(struct inode *inode, struct file *file)
{
	start_over(file->private_data);
	kfree(file->private_data);
	return 0;
}

const struct file_operations ksan_probes_fops = {
	.owner = THIS_MODULE,
	.open = probes_open,
	.write = probes_write,
	.release = probes_release,
};
