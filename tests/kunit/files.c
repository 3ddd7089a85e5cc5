// SPDX-License-Identifier: GPL-2.0

#include <linux/file.h>
#include <linux/mman.h>
#include <linux/uaccess.h>

#include "files.h"

struct files {
	char __user *user;
	char text[PAGE_SIZE];
};

int map_user_buffer(struct kunit *test)
{
	struct files *files = test_alloc(test, sizeof(*files));

	files->user = (char __user *)kunit_vm_mmap(test, NULL, 0, FILES_MAX_BYTES,
						   PROT_READ | PROT_WRITE,
						   MAP_ANONYMOUS | MAP_PRIVATE, 0);
	test->priv = files;
	return files->user ? 0 : -ENOMEM;
}

struct file *open_file(struct kunit *test, const char *name, int flags)
{
	struct file *file;
	char path[64];

	snprintf(path, sizeof(path), "/sys/kernel/debug/ksan/%s", name);
	file = filp_open(path, flags, 0);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, file);
	return file;
}

ssize_t write_once(struct kunit *test, struct file *file, const void *bytes, size_t size)
{
	struct files *files = test->priv;

	KUNIT_ASSERT_LE(test, size, FILES_MAX_BYTES);
	KUNIT_ASSERT_EQ(test, copy_to_user(files->user, bytes, size), 0);
	return file->f_op->write(file, files->user, size, &file->f_pos);
}

ssize_t write_file(struct kunit *test, const char *name, const void *bytes, size_t size)
{
	struct file *file = open_file(test, name, O_WRONLY);
	ssize_t done = write_once(test, file, bytes, size);

	__fput_sync(file);
	return done;
}

void truncate_file(struct kunit *test, const char *name)
{
	__fput_sync(open_file(test, name, O_WRONLY | O_TRUNC));
}

const char *read_file(struct kunit *test, const char *name)
{
	struct file *file = open_file(test, name, O_RDONLY);
	struct files *files = test->priv;
	ssize_t size = file->f_op->read(file, files->user, sizeof(files->text) - 1, &file->f_pos);

	__fput_sync(file);
	KUNIT_ASSERT_GE(test, size, 0);
	KUNIT_ASSERT_EQ(test, copy_from_user(files->text, files->user, size), 0);
	files->text[size] = '\0';
	return files->text;
}

long read_stat(struct kunit *test, const char *name)
{
	const char *line = strstr(read_file(test, "stats"), name);
	long value = 0;

	KUNIT_ASSERT_NOT_NULL(test, line);
	if (sscanf(line, "%*s %ld", &value) != 1)
		KUNIT_FAIL(test, "%s has no value", name);
	return value;
}

size_t mutate(struct rnd_state *state, u8 *bytes, size_t size)
{
	static const u8 awkward[] = { 0, '\n', '\r', ' ', '-', '0', '1', 'f', 0x7f, 0x80, 0xff };
	unsigned int count = 1 + random_below(state, 8);

	while (count-- && size) {
		size_t at = random_below(state, size);
		unsigned int how = random_below(state, 8);

		if (how == 0)
			memmove(bytes + at, bytes + at + 1, --size - at);
		else if (how == 1)
			memmove(bytes + at + 1, bytes + at, size++ - at);
		else
			bytes[at] = how % 2 ? prandom_u32_state(state) :
					      awkward[random_below(state, ARRAY_SIZE(awkward))];
	}
	return size;
}
