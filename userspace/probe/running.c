// SPDX-License-Identifier: GPL-2.0
/* Gives lists to ksan's "probes" file. */

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "message.h"
#include "object.h"
#include "running.h"
#include "saved.h"
#include "sysfs.h"

static void explain_absence(const char *module)
{
	complain("module %s is not loaded; load it first, or probe vmlinux if it is built in",
		 module);
}

bool running_check(const char *path, const char *module, const char *build_id)
{
	int fd = open_ksan_file("probes", O_WRONLY);
	const char *running;

	if (fd < 0)
		return false;
	close(fd);
	if (module && !module_is_loaded(module)) {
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

static void explain_refusal(const char *path, const char *module, int error)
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
		explain_ksan_file("probes", error);
	}
}

void running_send(const char *path, const GByteArray *list)
{
	const struct ksan_list_header *header = (const struct ksan_list_header *)list->data;
	const char *module = *header->module ? header->module : NULL;
	int fd, error;

	if (!running_check(path, module, build_id_text(header->build_id, header->build_id_size)))
		return;
	fd = open_ksan_file("probes", O_WRONLY);
	if (fd < 0)
		return;
	error = list_write(list, fd);
	close(fd);
	if (error)
		explain_refusal(path, module, error);
}

void running_stop(void)
{
	int fd = open_ksan_file("probes", O_WRONLY | O_TRUNC);

	if (fd >= 0)
		close(fd);
}
