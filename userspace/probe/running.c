// SPDX-License-Identifier: GPL-2.0
/* The running kernel's side: its build IDs, and ksan's "probes" file. */

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "message.h"
#include "object.h"
#include "running.h"
#include "saved.h"

#define PROBES "kernel/debug/ksan/probes"

static char *in_sysfs(const char *path)
{
	return g_build_filename(g_getenv("KSAN_SYSFS") ?: "/sys", path, NULL);
}

static bool is_loaded(const char *module)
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

static void explain_access(int error)
{
	g_autofree char *path = in_sysfs(PROBES);

	if (error == EPERM && is_locked_down())
		complain("the kernel is locked down, which closes debugfs and kprobes; boot without Secure Boot and without lockdown=");
	else if ((error == EACCES || error == EPERM) && geteuid())
		complain("%s: only root can write to it; use sudo", path);
	else if (error == ENOENT && !is_loaded("ksan"))
		complain("ksan is not loaded; run insmod ksan.ko first");
	else if (error == ENOENT)
		complain("%s does not exist; mount debugfs, and load the ksan.ko that came with this ksan-probe",
			 path);
	else
		complain("%s: %s; the kernel's log may say why", path, g_strerror(error));
}

static int open_probes(int flags)
{
	g_autofree char *path = in_sysfs(PROBES);
	int fd = open(path, O_WRONLY | O_CLOEXEC | flags);

	if (fd < 0)
		explain_access(errno);
	return fd;
}

/* NULL if it cannot be told, which leaves the check to the module. */
static const char *running_build_id(const char *module)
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

static void explain_absence(const char *module)
{
	complain("module %s is not loaded; load it first, or probe vmlinux if it is built in",
		 module);
}

bool running_check(const char *path, const char *module, const char *build_id)
{
	int fd = open_probes(0);
	const char *running;

	if (fd < 0)
		return false;
	close(fd);
	if (module && !is_loaded(module)) {
		explain_absence(module);
		return false;
	}
	running = running_build_id(module);
	if (!running || running == build_id)
		return true;
	complain("%s: its build ID is %s, but that of the running %s is %s; give the file of that build",
		 path, build_id ?: "none", module ?: "kernel", running);
	return false;
}

static void explain_verdict(const char *path, const char *module, int error)
{
	const char *image = module ?: "kernel";

	switch (error) {
	case EINVAL:
		complain("%s: ksan finds the list malformed; use the ksan-probe that came with this ksan.ko",
			 path);
		break;
	case E2BIG:
		complain("%s: the list needs more memory than ksan's probe_mb allows; raise that parameter, or give narrower patterns",
			 path);
		break;
	case ENOENT:
		explain_absence(image);
		break;
	case ESTALE:
		complain("%s: the running %s has another build ID; give the file of that build",
			 path, image);
		break;
	case EEXIST:
		complain("module %s was rebuilt by ksan-build, so it is watched already; to probe it, build it with --plain",
			 image);
		break;
	case ENOSPC:
		complain("no debug register is free; stop the perf or debugger sessions that hold hardware breakpoints");
		break;
	case EOPNOTSUPP:
		complain("the kernel has no kprobes or no hardware breakpoints; it needs CONFIG_KPROBES and CONFIG_HAVE_HW_BREAKPOINT");
		break;
	default:
		explain_access(error);
	}
}

void running_send(const char *path, const GByteArray *list)
{
	const struct ksan_list_header *header = (const struct ksan_list_header *)list->data;
	const char *module = *header->module ? header->module : NULL;
	int fd, error;

	if (!running_check(path, module, build_id_text(header->build_id, header->build_id_size)))
		return;
	fd = open_probes(0);
	if (fd < 0)
		return;
	error = list_write(list, fd);
	close(fd);
	if (error)
		explain_verdict(path, module, error);
}

void running_stop(void)
{
	int fd = open_probes(O_TRUNC);

	if (fd >= 0)
		close(fd);
}
