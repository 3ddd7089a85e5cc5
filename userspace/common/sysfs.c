// SPDX-License-Identifier: GPL-2.0
/* The running kernel: its build IDs, and ksan's files. */

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "message.h"
#include "object.h"
#include "sysfs.h"

#define FILES "kernel/debug/ksan/"

char *in_sysfs(const char *path)
{
	return g_build_filename(g_getenv("KSAN_SYSFS") ?: "/sys", path, NULL);
}

bool module_is_loaded(const char *module)
{
	g_autofree char *name = g_strdup_printf("module/%s/initstate", module);
	g_autofree char *path = in_sysfs(name);

	return !access(path, F_OK);
}

static bool is_locked_down(void)
{
	g_autofree char *path = in_sysfs("kernel/security/lockdown");
	g_autofree char *modes = NULL;

	return g_file_get_contents(path, &modes, NULL, NULL) && !strstr(modes, "[none]");
}

static char *ksan_file(const char *name)
{
	g_autofree char *path = g_strconcat(FILES, name, NULL);

	return in_sysfs(path);
}

void explain_ksan_file(const char *name, int error)
{
	g_autofree char *path = ksan_file(name);

	if (error == EPERM && is_locked_down())
		complain("the kernel is locked down, which closes debugfs and kprobes; boot without Secure Boot and without lockdown=");
	else if ((error == EACCES || error == EPERM) && geteuid())
		complain("%s: only root can write to it; use sudo", path);
	else if (error == ENOENT && !module_is_loaded("ksan"))
		complain("ksan is not loaded; run insmod ksan.ko first");
	else if (error == ENOENT)
		complain("%s does not exist; mount debugfs, and load the ksan.ko that came with this %s",
			 path, g_get_prgname());
	else
		complain("%s: %s; the kernel's log may say why", path, g_strerror(error));
}

int open_ksan_file(const char *name, int flags)
{
	g_autofree char *path = ksan_file(name);
	int fd = open(path, O_CLOEXEC | flags);

	if (fd < 0)
		explain_ksan_file(name, errno);
	return fd;
}

const char *running_build_id(const char *module)
{
	g_autofree char *name = module ?
		g_strdup_printf("module/%s/notes/.note.gnu.build-id", module) :
		g_strdup("kernel/notes");
	g_autofree char *path = in_sysfs(name);
	g_autofree char *notes = NULL;
	size_t size;

	if (!g_file_get_contents(path, &notes, &size, NULL))
		return NULL;
	for (size_t at = 0; at + sizeof(Elf64_Nhdr) <= size;) {
		const Elf64_Nhdr *note = (const Elf64_Nhdr *)(notes + at);
		size_t value = at + sizeof(*note) + ((note->n_namesz + 3UL) & ~3UL);

		if (value + note->n_descsz > size)
			break;
		if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof("GNU") &&
		    !memcmp(note + 1, "GNU", sizeof("GNU")))
			return build_id_text((const unsigned char *)notes + value, note->n_descsz);
		at = value + ((note->n_descsz + 3UL) & ~3UL);
	}
	return NULL;
}
