// SPDX-License-Identifier: GPL-2.0
/* ksan-replay: makes ksan stall only at the two accesses of one reported race. */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cmdline.h"
#include "message.h"
#include "plan.h"
#include "sysfs.h"
#include "verdict.h"

static const char help[] =
	"Usage: ksan-replay [-m DIR]... [--id ID] REPORT [-- COMMAND [ARGUMENT]...]\n"
	"       ksan-replay --status [FILE] | --stop\n"
	"\n"
	"Try to make a reported race happen again, in the modules as they are now.\n"
	"\n"
	"  REPORT             saved reports, raw or JSON\n"
	"  COMMAND            run this, give the answer and stop; else only start\n"
	"  -m, --modules DIR  look for modules under DIR too; a file will do\n"
	"  --id ID            the report whose id starts so; by default the first\n"
	"  --plan             print what would be written to ksan's replay file\n"
	"  --status           give the answer so far, or that in a copy of that file\n"
	"  --stop             go back to watching everything\n"
	"  -h, --help         print this\n"
	"\n"
	"Exit status: 66 if the race was reproduced; 0 if it was not, though both\n"
	"accesses ran; 3 if they did not; 1 on an error; 2 for a wrong command line.\n";

enum mode {
	MODE_START,
	MODE_PLAN,
	MODE_STATUS,
	MODE_STOP,
	MODE_HELP,
};

struct options {
	GPtrArray *module_paths;	/* ends with NULL */
	const char *id;
	int mode;			/* enum mode */
	char **operands;
};

static bool parse_options(struct options *options, int argc, char **argv)
{
	const struct cmdline_option table[] = {
		{ "modules", 'm', .list = options->module_paths },
		{ "id", .text = &options->id },
		{ "plan", .choice = &options->mode, .value = MODE_PLAN },
		{ "status", .choice = &options->mode, .value = MODE_STATUS },
		{ "stop", .choice = &options->mode, .value = MODE_STOP },
		{ "help", 'h', .choice = &options->mode, .value = MODE_HELP },
		{}
	};

	options->operands = cmdline_parse(table, argc, argv);
	if (!options->operands)
		return false;
	g_ptr_array_add(options->module_paths, NULL);
	return options->operands[0] || (options->mode != MODE_START && options->mode != MODE_PLAN);
}

/* The reports whose ids start with @id. */
struct choice {
	const char *id;
	struct json_object *first;
	unsigned int count;
};

static void consider(struct json_object *report, void *data)
{
	struct choice *choice = data;

	if (!g_ascii_strncasecmp(get_text(report, "id"), choice->id, strlen(choice->id)) &&
	    !choice->count++)
		choice->first = json_object_get(report);
}

static struct json_object *choose(const char *path, const char *id, struct symbolizer *symbolizer)
{
	struct choice choice = { .id = id };

	earlier_read(path, symbolizer, consider, &choice);
	if (!choice.count)
		complain("%s: no report%s%s is in it", path, *id ? " with id " : "", id);
	else if (choice.count > 1)
		inform("replaying id %s, the first of %u reports; --id chooses another",
		       get_text(choice.first, "id"), choice.count);
	return choice.first;
}

static char *make_plan(const struct options *options)
{
	char **paths = (char **)options->module_paths->pdata;
	struct builds builds = { locator_new(NULL, paths), paths, options->mode != MODE_PLAN };
	struct symbolizer *symbolizer = symbolizer_new(builds.locator, NULL);
	struct json_object *report;
	char *plan;

	symbolizer_skip_kernel(symbolizer);
	report = choose(options->operands[0], options->id, symbolizer);
	plan = report ? plan_replay(report, &builds) : NULL;

	json_object_put(report);
	symbolizer_free(symbolizer);
	locator_free(builds.locator);
	return plan;
}

/* An empty @plan stops the replay. */
static bool send_plan(const char *plan)
{
	int fd = open_ksan_file("replay", O_WRONLY | O_TRUNC);
	bool sent = fd >= 0 && (!*plan || write(fd, plan, strlen(plan)) >= 0);

	if (fd < 0)
		return false;
	if (!sent)
		explain_ksan_file("replay", errno);
	close(fd);
	return sent;
}

static int live_verdict(void)
{
	g_autofree char *path = in_sysfs("kernel/debug/ksan/replay");
	int fd = open_ksan_file("replay", O_RDONLY);

	if (fd < 0)
		return EXIT_FAILURE;
	close(fd);
	return print_verdict(path);
}

static int run_command(char **command)
{
	g_autoptr(GError) error = NULL;
	int ended, status = EXIT_FAILURE;

	if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN,
			  NULL, NULL, NULL, NULL, &ended, &error)) {
		complain("%s", error->message);
	} else {
		if (!g_spawn_check_wait_status(ended, &error))
			inform("%s: %s", command[0], error->message);
		status = live_verdict();
	}
	send_plan("");
	return status;
}

static int start(const struct options *options)
{
	g_autofree char *plan = make_plan(options);

	if (!plan)
		return EXIT_FAILURE;
	if (options->mode == MODE_PLAN) {
		fputs(plan, stdout);
		return EXIT_SUCCESS;
	}
	if (!send_plan(plan))
		return EXIT_FAILURE;
	if (options->operands[1])
		return run_command(options->operands + 1);

	inform("replaying; run the workload, then ksan-replay --status and --stop");
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	g_autoptr(GPtrArray) module_paths = g_ptr_array_new();
	struct options options = { .module_paths = module_paths, .id = "" };
	int status = EXIT_SUCCESS;

	g_set_prgname("ksan-replay");
	if (!parse_options(&options, argc, argv)) {
		inform("give a file of reports; see ksan-replay --help");
		return EXIT_USAGE;
	}
	if (options.mode == MODE_HELP)
		fputs(help, stdout);
	else if (options.mode == MODE_STATUS)
		status = options.operands[0] ? print_verdict(options.operands[0]) : live_verdict();
	else if (options.mode == MODE_STOP)
		send_plan("");
	else
		status = start(&options);
	return finish_output() ?: status;
}
