// SPDX-License-Identifier: GPL-2.0
/*
 * Properties of the parser on random reports. An argument replaces the first
 * seed, to repeat a failure.
 */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "parse.h"

#define ROUNDS 300

/* GLib abandons its table of interned strings at 2,048 of them, which ASan calls a leak. */
#define DISTINCT_TEXTS 512

#define MODULE_BASE 0xffffffffc0000000ULL
#define MODULE_SIZE 0x10000

static uint32_t seed = 1;
static GRand *dice;

static void require(bool holds, const char *property, const GString *text)
{
	if (holds)
		return;
	printf("seed %u: not true that %s, for:\n%s\n", seed, property, text->str);
	exit(EXIT_FAILURE);
}

static unsigned int below(size_t limit)
{
	return g_rand_int_range(dice, 0, (int32_t)limit);
}

static uint64_t any_number(void)
{
	return ((uint64_t)g_rand_int(dice) << 32 | g_rand_int(dice)) >> below(64);
}

static const char *any_text(void)
{
	g_autoptr(GRand) letters = g_rand_new_with_seed(below(DISTINCT_TEXTS));
	static const char * const awkward[] = { "ksan:", "a]ksan:", "#", "end", "", "a=b", "\\x41" };
	char name[16] = {};

	if (!below(4))
		return awkward[below(G_N_ELEMENTS(awkward))];
	for (int i = g_rand_int_range(letters, 0, sizeof(name)); i > 0; i--)
		name[i - 1] = (char)g_rand_int_range(letters, 1, 256);
	return g_intern_string(name);
}

static void fill_stack(struct stack *stack, const struct report *report)
{
	stack->cut = below(2);
	for (unsigned int i = below(5); i > 0; i--) {
		struct frame frame = { .address = MODULE_BASE + below(MODULE_SIZE), .exact = below(2) };

		if (below(4))
			frame.image = report->images->pdata[below(2)];
		g_array_append_val(stack->frames, frame);
	}
}

static void add_any_access(struct report *report)
{
	struct access *access = report_add_access(report);

	access->write = below(2);
	access->marked = below(2);
	access->assertion = below(2);
	access->free = below(2);
	access->size = any_number();
	access->address = any_number();
	access->task = below(3) ? any_text() : NULL;
	access->context = access->task ? "task" : "softirq";
	access->pid = access->task ? (int64_t)below(1 << 22) : -1;
	access->cpu = below(8192);
	fill_stack(&access->stack, report);
	for (unsigned int i = below(2) * below(6); i > 0; i--) {
		enum note_kind kind = below(NOTE_KINDS);
		struct note *note = access_add_note(access, kind);

		note->text = kind != NOTE_LOCK || below(3) ? any_text() : NULL;
		note->shared = below(2);
		fill_stack(&note->stack, report);
	}
}

static struct report *any_report(const struct session *session, uint64_t number)
{
	struct image image = {
		1 + below(99), "fat", "97d241c8", below(2) ? PART_CORE : PART_INIT,
		MODULE_BASE, MODULE_SIZE
	};
	struct report *report = report_new(session);

	report->number = number;
	report->kind = below(2) ? "data-race" : "exclusive";
	report->evidence = "caught";
	report->count = any_number();
	g_ptr_array_add(report->images, g_memdup2(&image, sizeof(image)));
	for (unsigned int i = 1 + below(3); i > 0; i--)
		add_any_access(report);
	if (below(2)) {
		struct allocation *allocation = report_add_allocation(report);

		allocation->storage = "heap";
		allocation->base = any_number();
		allocation->size = any_number();
		fill_stack(&allocation->stack, report);
	}
	return report;
}

static void write_text(GString *text, const char *name, const char *value)
{
	if (!value)
		return;
	g_string_append_printf(text, " %s=", name);
	for (const char *c = value; *c; c++)
		g_string_append_printf(text, g_ascii_isgraph(*c) && *c != '\\' ? "%c" : "\\x%02x",
				       (unsigned char)*c);
}

/* Ends the line that the stack belongs to. */
static void write_stack(GString *text, const struct stack *stack)
{
	g_string_append_printf(text, " frames=%u cut=%d\n", stack->frames->len, stack->cut);
	for (unsigned int i = 0; i < stack->frames->len; i++) {
		const struct frame *frame = stack_frame(stack, i);

		g_string_append_printf(text, "  frame 0x%016" PRIx64, frame->address);
		if (frame->image)
			g_string_append_printf(text, " image=%" PRIu64, frame->image->number);
		g_string_append(text, frame->exact ? " exact=1\n" : "\n");
	}
}

static const char * const note_names[NOTE_KINDS] = { "lock", "origin", "sleep", "init", "blocks" };
static const char * const note_counts[NOTE_KINDS] = {
	"locks", "origins", "sleeps", "inits", "traces"
};

static void write_note(GString *text, const struct note *note, enum note_kind kind)
{
	g_string_append_printf(text, "  %s", note_names[kind]);
	if (kind == NOTE_LOCK) {
		write_text(text, "name", note->text);
		g_string_append_printf(text, " shared=%d", note->shared);
	} else if (kind == NOTE_ORIGIN) {
		write_text(text, "what", note->text);
	}
	write_stack(text, &note->stack);
}

static void write_access(GString *text, const struct access *access)
{
	g_string_append_printf(text,
			       " access write=%d size=%" PRIu64 " address=0x%" PRIx64 " marked=%d assert=%d free=%d context=%s",
			       access->write, access->size, access->address, access->marked,
			       access->assertion, access->free, access->context);
	write_text(text, "task", access->task);
	if (access->task)
		g_string_append_printf(text, " pid=%" PRId64, access->pid);
	g_string_append_printf(text, " cpu=%" PRId64, access->cpu);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
		if (access->notes[kind]->len)
			g_string_append_printf(text, " %s=%u", note_counts[kind],
					       access->notes[kind]->len);
	}
	write_stack(text, &access->stack);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
		for (unsigned int i = 0; i < access->notes[kind]->len; i++)
			write_note(text, access->notes[kind]->pdata[i], kind);
	}
}

static void write_report(GString *text, const struct report *report)
{
	g_string_append_printf(text,
			       "report %" PRIu64 " kind=%s evidence=%s count=%" PRIu64 " accesses=%u%s\n",
			       report->number, report->kind, report->evidence, report->count,
			       report->accesses->len, report->allocation ? " object=1" : "");
	for (unsigned int i = 1; i < report->images->len; i++) {
		const struct image *image = report->images->pdata[i];

		g_string_append_printf(text,
				       " image %" PRIu64 " name=%s build-id=%s part=%s base=0x%" PRIx64 " size=0x%" PRIx64 "\n",
				       image->number, image->name, image->build_id ?: "",
				       part_name(image->part), image->base, image->size);
	}
	for (unsigned int i = 0; i < report->accesses->len; i++)
		write_access(text, report->accesses->pdata[i]);
	if (report->allocation) {
		g_string_append_printf(text, " object storage=%s base=0x%" PRIx64 " size=%" PRIu64,
				       report->allocation->storage, report->allocation->base,
				       report->allocation->size);
		write_stack(text, &report->allocation->stack);
	}
	g_string_append_printf(text, "end %" PRIu64 "\n", report->number);
}

/* Parses @text, and returns the reports that it gave, written out again. */
static GString *reread(const GString *text, unsigned int *problems)
{
	FILE *file = fmemopen(text->str, text->len, "r");
	struct input *input = input_new();
	GString *again = g_string_new(NULL);

	input_parse(input, file, "random");
	fclose(file);
	for (unsigned int i = 0; i < input->reports->len; i++)
		write_report(again, input->reports->pdata[i]);
	*problems = input->problems->len;
	input_free(input);
	return again;
}

static const char header[] = "ksan-reports version=1 release=6.1 build-id=5b1c offset=0x0 session=1\n";

/* Three reports, of which the middle one is the one to damage. */
struct sample {
	GString *reports[3];
	GString *body;
	GString *file;
	size_t middle;		/* where it starts in the file */
};

static void check_round_trip(const struct sample *sample)
{
	unsigned int problems;
	GString *again = reread(sample->file, &problems);

	require(!problems && g_string_equal(again, sample->body), "a file reads as written",
		sample->file);
	g_string_free(again, TRUE);
}

static void check_kernel_log(const struct sample *sample)
{
	static const char * const prefixes[] = {
		"", "[ 1.5] ", "<4>[    1.500000][    C0] ", "May  1 10:00:00 vm kernel: ",
	};
	static const char * const foreign[] = {
		"", "", "\n", "[ 1.6] end 1\n", "[ 1.7] e1000: frame 0xffffffffc0000000\n",
		"report 3 kind=x\n", "[ 1.8] ksan: stalls are off\n",
	};
	char **lines = g_strsplit(sample->file->str, "\n", -1);
	GString *log = g_string_new(NULL), *again;
	unsigned int problems;

	for (char **line = lines; **line; line++)
		g_string_append_printf(log, "%sksan: %s%s%s", prefixes[below(G_N_ELEMENTS(prefixes))],
				       *line, below(2) ? "\r\n" : "\n",
				       foreign[below(G_N_ELEMENTS(foreign))]);
	again = reread(log, &problems);
	require(!problems && g_string_equal(again, sample->body), "a log reads as the file", log);
	g_string_free(again, TRUE);
	g_string_free(log, TRUE);
	g_strfreev(lines);
}

static void check_cut(const struct sample *sample)
{
	size_t length = sample->middle + 1 + below(sample->reports[1]->len - 2);
	GString *cut = g_string_new_len(sample->file->str, (gssize)length);
	unsigned int problems;
	GString *again = reread(cut, &problems);

	require(problems && g_string_equal(again, sample->reports[0]),
		"a cut is told and costs only its report", cut);
	g_string_free(again, TRUE);
	g_string_free(cut, TRUE);
}

/* Every line is announced by a count, but for an image that no frame is in. */
static void check_missing_line(const struct sample *sample)
{
	char **lines = g_strsplit(sample->reports[1]->str, "\n", -1);
	unsigned int missing, problems;
	GString *text = g_string_new(header), *again;

	do
		missing = below(g_strv_length(lines) - 1);
	while (g_str_has_prefix(lines[missing], " image"));
	for (unsigned int i = 0; *lines[i]; i++) {
		if (i != missing)
			g_string_append_printf(text, "%s\n", lines[i]);
	}
	g_string_append(text, sample->reports[2]->str);
	again = reread(text, &problems);
	require(problems == 1 && g_string_equal(again, sample->reports[2]),
		"a missing line is told once and costs only its report", text);
	g_string_free(again, TRUE);
	g_string_free(text, TRUE);
	g_strfreev(lines);
}

/* The parser cannot detect a changed digit, so the middle report is not checked. */
static void check_noise(const struct sample *sample)
{
	GString *noisy = g_string_new(sample->file->str), *again;
	unsigned int problems;

	for (unsigned int i = 1 + below(8); i > 0; i--)
		noisy->str[sample->middle + below(sample->reports[1]->len - 1)] = (char)below(256);
	again = reread(noisy, &problems);
	require(g_str_has_prefix(again->str, sample->reports[0]->str) &&
		g_str_has_suffix(again->str, sample->reports[2]->str),
		"noise spares the reports around it", noisy);
	require(problems || again->len > sample->reports[0]->len + sample->reports[2]->len,
		"no report vanishes without a word", noisy);
	g_string_free(again, TRUE);
	g_string_free(noisy, TRUE);
}

static void check_sample(void)
{
	struct sample sample = { .body = g_string_new(NULL), .file = g_string_new(header) };
	const struct session session = {};

	for (size_t i = 0; i < G_N_ELEMENTS(sample.reports); i++) {
		struct report *report = any_report(&session, 10 + i);

		sample.reports[i] = g_string_new(NULL);
		write_report(sample.reports[i], report);
		g_string_append(sample.body, sample.reports[i]->str);
		report_free(report);
	}
	g_string_append(sample.file, sample.body->str);
	sample.middle = strlen(header) + sample.reports[0]->len;

	check_round_trip(&sample);
	check_kernel_log(&sample);
	check_cut(&sample);
	check_missing_line(&sample);
	check_noise(&sample);

	for (size_t i = 0; i < G_N_ELEMENTS(sample.reports); i++)
		g_string_free(sample.reports[i], TRUE);
	g_string_free(sample.body, TRUE);
	g_string_free(sample.file, TRUE);
}

int main(int argc, char **argv)
{
	if (argc > 1)
		seed = strtoul(argv[1], NULL, 10);
	for (int round = 0; round < ROUNDS; round++, seed++) {
		dice = g_rand_new_with_seed(seed);
		check_sample();
		g_rand_free(dice);
	}
	return EXIT_SUCCESS;
}
