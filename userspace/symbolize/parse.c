// SPDX-License-Identifier: GPL-2.0
/* Parses the raw format, which Documentation/report-format.rst defines. */

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "fields.h"
#include "line.h"
#include "parse.h"

struct parser {
	struct input *input;
	const char *name;
	uint64_t line_number;
	uint64_t bytes;
	uint64_t problems;
	struct fields fields;

	bool earlier;			/* see input_parse_earlier() */
	bool saw_header;
	bool saw_headless_lines;
	bool tagged;			/* a kernel log: lines without the tag are foreign */
	const struct session *session;	/* NULL until a header is accepted */

	struct listing *listing;	/* this header's, once it has one */
	bool saw_report;		/* under this header */

	struct report *report;		/* the open one */
	uint64_t report_line;
	uint64_t accesses_due;
	bool object_due;
	struct access *access;		/* where notes go */
	uint64_t notes_due[NOTE_KINDS];
	struct stack *stack;		/* where frame lines go */
	uint64_t frames_due;
	bool skipping;			/* the rest of a report whose damage has been reported */
};

/* The fields of an "access" line that count its notes. */
static const char * const note_counts[NOTE_KINDS] = {
	[NOTE_LOCK] = "locks",
	[NOTE_ORIGIN] = "origins",
	[NOTE_SLEEP] = "sleeps",
	[NOTE_INIT] = "inits",
	[NOTE_BLOCKS] = "traces",
};

static G_GNUC_PRINTF(2, 3) void problem(struct parser *parser, const char *format, ...)
{
	g_autofree char *cause = NULL;
	va_list args;

	if (++parser->problems > MAX_PROBLEMS)
		return;
	va_start(args, format);
	cause = g_strdup_vprintf(format, args);
	va_end(args);
	g_ptr_array_add(parser->input->problems,
			g_strdup_printf("%s:%" PRIu64 ": %s", parser->name, parser->line_number,
					cause));
}

static void close_report(struct parser *parser)
{
	parser->report = NULL;
	parser->access = NULL;
	memset(parser->notes_due, 0, sizeof(parser->notes_due));
	parser->stack = NULL;
	parser->frames_due = 0;
}

static void drop_report(struct parser *parser, const char *cause)
{
	problem(parser, "%s; report %" PRIu64 ", from line %" PRIu64 ", is left out", cause,
		parser->report->number, parser->report_line);
	report_free(parser->report);
	close_report(parser);
	parser->skipping = true;
}

static void damage(struct parser *parser, const char *cause)
{
	if (parser->report)
		drop_report(parser, cause);
	else
		problem(parser, "%s; the line is left out", cause);
}

static void expect_no_report(struct parser *parser)
{
	if (parser->report)
		drop_report(parser, "cut off before its \"end\" line");
}

static void leave_session(struct parser *parser)
{
	expect_no_report(parser);
	parser->saw_header = true;
	parser->session = NULL;
	parser->listing = NULL;
	parser->saw_report = false;
	parser->skipping = false;
}

static void refuse_header(struct parser *parser, const char *cause)
{
	problem(parser, "damaged header: %s; the reports under it are left out", cause);
}

static void parse_header(struct parser *parser, struct fields *fields)
{
	uint64_t version = fields_decimal(fields, "version", 1, UINT32_MAX);
	struct session session;

	leave_session(parser);
	if (version > FORMAT_VERSION) {
		problem(parser,
			"format version %" PRIu64 " is newer than %d; use the ksan-symbolize of the ksan that wrote it",
			version, FORMAT_VERSION);
		return;
	}
	session.version = version;
	session.release = fields_name(fields, "release");
	session.build_id = fields_build_id(fields);
	session.text = fields_has(fields, "text") ? fields_hex(fields, "text") : 0;
	session.offset = fields_hex(fields, "offset");
	session.id = fields_hex(fields, "session");
	if (fields->error) {
		refuse_header(parser, fields->error);
		return;
	}
	parser->session = g_memdup2(&session, sizeof(session));
	g_ptr_array_add(parser->input->sessions, (void *)parser->session);
}

static void parse_lost(struct parser *parser, struct fields *fields)
{
	uint64_t lost = fields_number(fields);

	if (!fields->error)
		g_hash_table_insert(parser->input->lost, (void *)&parser->session->id,
				    g_memdup2(&lost, sizeof(lost)));
}

static void parse_report(struct parser *parser, struct fields *fields)
{
	struct report *report = report_new(parser->session);

	expect_no_report(parser);
	report->number = fields_number(fields);
	report->kind = fields_word(fields, "kind");
	report->evidence = fields_word(fields, "evidence");
	report->detail = fields_optional_text(fields, "detail");
	report->value = fields_has(fields, "value") ? fields_word(fields, "value") : NULL;
	report->guard = fields_optional_text(fields, "guard");
	report->guarded = report->guard ? fields_decimal(fields, "guarded", 1, UINT32_MAX) : 0;
	report->count = fields_decimal(fields, "count", 0, UINT64_MAX);
	parser->accesses_due = fields_decimal(fields, "accesses", 1, MAX_ACCESSES);
	parser->object_due = fields_flag(fields, "object");
	parser->report = report;
	parser->saw_report = true;
	parser->report_line = parser->line_number;
	parser->skipping = false;
}

static void add_image(struct report *holder, struct fields *fields, unsigned int limit)
{
	struct image image = { .number = fields_number(fields) };
	const char *part;

	image.name = fields_name(fields, "name");
	image.build_id = fields_build_id(fields);
	part = fields_word(fields, "part");
	image.part = g_str_equal(part, "init") ? PART_INIT : PART_CORE;
	image.base = fields_hex(fields, "base");
	image.size = fields_hex(fields, "size");

	if (!g_str_equal(part, part_name(image.part)))
		fields_fail(fields, "part=%.40s is neither core nor init", part);
	if (holder->images->len > limit) {
		fields_fail(fields, "more than %u images", limit);
		return;
	}
	if (report_image(holder, image.number))
		fields_fail(fields, "image number %" PRIu64 " is taken", image.number);
	if (!fields->error)
		g_ptr_array_add(holder->images, g_memdup2(&image, sizeof(image)));
}

static void parse_image(struct parser *parser, struct fields *fields)
{
	add_image(parser->report, fields, MAX_IMAGES);
}

static void listing_add_image(struct listing *listing, struct fields *fields)
{
	add_image(listing->holder, fields, MAX_LISTED_IMAGES);
}

static void end_stack(struct parser *parser, struct fields *fields)
{
	if (parser->frames_due)
		fields_fail(fields, "the stack above lacks %" PRIu64 " of its frames",
			    parser->frames_due);
}

/* Reads the fields of a line that is followed by frames. */
static void begin_stack(struct parser *parser, struct fields *fields, struct stack *stack)
{
	end_stack(parser, fields);
	parser->stack = stack;
	parser->frames_due = fields_decimal(fields, "frames", 0, MAX_FRAMES);
	stack->cut = fields_flag(fields, "cut");
}

static void end_access(struct parser *parser, struct fields *fields)
{
	end_stack(parser, fields);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
		if (parser->notes_due[kind])
			fields_fail(fields, "the access above lacks %" PRIu64 " of its %s",
				    parser->notes_due[kind], note_counts[kind]);
	}
}

static void end_accesses(struct parser *parser, struct fields *fields)
{
	end_access(parser, fields);
	if (parser->accesses_due)
		fields_fail(fields, "the report lacks %" PRIu64 " of its accesses",
			    parser->accesses_due);
}

static void parse_access(struct parser *parser, struct fields *fields)
{
	struct access *access = report_add_access(parser->report);

	end_access(parser, fields);
	if (!parser->accesses_due--)
		fields_fail(fields, "more accesses than accesses= says");
	if (fields_has(fields, "deed")) {
		access->action = fields_word(fields, "deed");
	} else {
		access->write = fields_decimal(fields, "write", 0, 1);
		access->size = fields_decimal(fields, "size", 0, UINT64_MAX);
	}
	access->name = fields_optional_text(fields, "name");
	access->storage = fields_has(fields, "storage") ? fields_word(fields, "storage") : NULL;
	access->variable = fields_optional_text(fields, "variable");
	access->type = fields_has(fields, "type") ? fields_word(fields, "type") : NULL;
	access->update = fields_flag(fields, "update");
	access->address = fields_hex(fields, "address");
	access->marked = fields_flag(fields, "marked");
	access->reordered = fields_flag(fields, "reordered");
	access->assertion = fields_flag(fields, "assert");
	access->free = fields_flag(fields, "free");
	access->pid = -1;
	access->cpu = -1;
	if (!access->action || fields_has(fields, "context"))
		parse_thread_fields(access, fields);
	for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
		if (fields_has(fields, note_counts[kind]))
			parser->notes_due[kind] = fields_decimal(fields, note_counts[kind], 0,
								 MAX_NOTES);
	}
	parser->access = access;
	begin_stack(parser, fields, &access->stack);
}

/* Returns NULL unless an access line has announced such a note. */
static struct note *begin_note(struct parser *parser, struct fields *fields, enum note_kind kind)
{
	struct note *note;

	if (!parser->notes_due[kind]) {
		fields_fail(fields, "more %s than %s= says", note_counts[kind], note_counts[kind]);
		return NULL;
	}
	parser->notes_due[kind]--;
	note = access_add_note(parser->access, kind);
	begin_stack(parser, fields, &note->stack);
	return note;
}

static void parse_lock(struct parser *parser, struct fields *fields)
{
	struct note *lock = begin_note(parser, fields, NOTE_LOCK);

	if (!lock)
		return;
	lock->text = fields_optional_text(fields, "name");
	lock->shared = fields_decimal(fields, "shared", 0, 1);
}

static void parse_origin(struct parser *parser, struct fields *fields)
{
	struct note *origin = begin_note(parser, fields, NOTE_ORIGIN);

	if (origin)
		origin->text = fields_text(fields, "what");
}

static void parse_sleep(struct parser *parser, struct fields *fields)
{
	begin_note(parser, fields, NOTE_SLEEP);
}

static void parse_init(struct parser *parser, struct fields *fields)
{
	begin_note(parser, fields, NOTE_INIT);
}

static void parse_blocks(struct parser *parser, struct fields *fields)
{
	begin_note(parser, fields, NOTE_BLOCKS);
}

static void parse_object(struct parser *parser, struct fields *fields)
{
	struct allocation *allocation;

	end_accesses(parser, fields);
	if (!parser->object_due) {
		fields_fail(fields, "more objects than object= says");
		return;
	}
	parser->object_due = false;
	allocation = report_add_allocation(parser->report);
	allocation->storage = fields_word(fields, "storage");
	allocation->base = fields_hex(fields, "base");
	allocation->size = fields_decimal(fields, "size", 0, UINT64_MAX);
	allocation->task = fields_optional_text(fields, "task");
	allocation->pid = fields_index(fields, "pid");
	begin_stack(parser, fields, &allocation->stack);
}

static void parse_frame(struct parser *parser, struct fields *fields)
{
	uint64_t address = fields_address(fields);
	struct frame frame;

	if (!parser->frames_due) {
		fields_fail(fields, "more frames than frames= says");
		return;
	}
	frame = parse_frame_fields(parser->report, fields, address, "image");
	frame.saved_symbol = fields_optional_text(fields, "symbol");
	frame.saved_offset = frame.saved_symbol ? fields_hex(fields, "symbol-offset") : 0;
	frame.line_number = parser->line_number;
	g_array_append_val(parser->stack->frames, frame);
	parser->frames_due--;
}

static void parse_end(struct parser *parser, struct fields *fields)
{
	if (fields_number(fields) != parser->report->number)
		fields_fail(fields, "it ends another report");
	end_accesses(parser, fields);
	if (parser->object_due)
		fields_fail(fields, "the report lacks its object");
	if (fields->error)
		return;
	g_ptr_array_add(parser->input->reports, parser->report);
	close_report(parser);
	if (parser->input->on_report)
		parser->input->on_report(parser->input, parser->input->data);
}

static const struct rule {
	void (*parse)(struct parser *parser, struct fields *fields);
	bool in_report;
	void (*list)(struct listing *listing, struct fields *fields);
} rules[KEYWORD_COUNT] = {
	[KEYWORD_LOST] = { parse_lost, false },
	[KEYWORD_REPORT] = { parse_report, false },
	[KEYWORD_IMAGE] = { parse_image, true, listing_add_image },
	[KEYWORD_ACCESS] = { parse_access, true },
	[KEYWORD_LOCK] = { parse_lock, true },
	[KEYWORD_ORIGIN] = { parse_origin, true },
	[KEYWORD_SLEEP] = { parse_sleep, true },
	[KEYWORD_INIT] = { parse_init, true },
	[KEYWORD_BLOCKS] = { parse_blocks, true },
	[KEYWORD_OBJECT] = { parse_object, true },
	[KEYWORD_FRAME] = { parse_frame, true },
	[KEYWORD_END] = { parse_end, true },
	[KEYWORD_THREAD] = { .list = listing_add_thread },
	[KEYWORD_ENTRY] = { .list = listing_add_entry },
	[KEYWORD_EVENT] = { .list = listing_add_event },
	[KEYWORD_BLOCK] = { .list = listing_add_block },
	[KEYWORD_CALL] = { .list = listing_add_call },
	[KEYWORD_SITE] = { .list = listing_add_site },
};

/* A header is followed by either reports or a listing. Version 1 had no listings. */
static bool may_list(const struct parser *parser)
{
	return parser->session->version > 1 && !parser->saw_report;
}

static struct listing *listing_of(struct parser *parser)
{
	if (!parser->listing) {
		parser->listing = listing_new(parser->session);
		g_ptr_array_add(parser->input->listings, parser->listing);
	}
	return parser->listing;
}

static void parse_body(struct parser *parser, enum keyword keyword)
{
	const struct rule *rule = &rules[keyword];
	const bool listed = rule->list && may_list(parser);
	struct fields *fields = &parser->fields;
	g_autofree char *cause = NULL;

	if (listed ? parser->earlier : !rule->parse)
		return;
	if (!listed && rule->in_report && !parser->report) {
		if (!parser->skipping)
			problem(parser, "\"%s\" line outside a report; its report is left out",
				keyword_name(keyword));
		parser->skipping = keyword != KEYWORD_END;
		return;
	}

	if (listed)
		rule->list(listing_of(parser), fields);
	else
		rule->parse(parser, fields);
	if (fields->error) {
		cause = g_strdup_printf("damaged \"%s\" line: %s", keyword_name(keyword),
					fields->error);
		damage(parser, cause);
	}
	if (keyword == KEYWORD_END)
		parser->skipping = false;
}

static void parse_keyword(struct parser *parser, struct line *line)
{
	fields_split(&parser->fields, line->rest);
	if (line->keyword == KEYWORD_HEADER) {
		parser->tagged = line->tagged;
		parse_header(parser, &parser->fields);
	} else if (parser->session) {
		parse_body(parser, line->keyword);
	} else if (!parser->saw_header && !parser->saw_headless_lines &&
		   (fields_has(&parser->fields, "image") ||
		    fields_has(&parser->fields, "evidence"))) {
		/* Before a header, only lines with these fields are certainly ksan's. */
		problem(parser, "no \"ksan-reports\" header is above; reports are left out until one");
		parser->saw_headless_lines = true;
	}
	g_free(parser->fields.error);
}

static void keep_comment(struct input *input, const char *text)
{
	char *comment = (char *)g_intern_string(text);

	if (*comment && g_hash_table_add(input->seen_comments, comment))
		g_ptr_array_add(input->comments, comment);
}

/* Returns false if there is no point in reading on. */
static bool parse_line(struct parser *parser, struct line *line)
{
	bool foreign = parser->tagged && !line->tagged;

	switch (line->kind) {
	case LINE_FOREIGN:
		break;
	case LINE_KEYWORD:
		if (!foreign || line->keyword == KEYWORD_HEADER)
			parse_keyword(parser, line);
		break;
	case LINE_COMMENT:
		if (!foreign && parser->session && !parser->earlier)
			keep_comment(parser->input, line->rest);
		break;
	case LINE_BROKEN_HEADER:
		leave_session(parser);
		refuse_header(parser, "it does not start with \"ksan-reports\"");
		break;
	case LINE_CUT:
		damage(parser, "cut off within a line");
		break;
	case LINE_TOO_LONG:
		damage(parser, "a line is longer than " G_STRINGIFY(LINE_MAX_BYTES) " bytes");
		break;
	case LINE_ENDLESS:
		problem(parser, "no end of line in 1 MiB; the rest is not read, as it is not text");
		return false;
	case LINE_UTF16:
		if (parser->line_number > 1)
			break;
		problem(parser, "the text is UTF-16; convert it with iconv -f UTF-16 -t UTF-8");
		return false;
	}
	return true;
}

/* Returns why the file is too large to read on, or NULL. */
static char *refusal(const struct parser *parser)
{
	if (parser->earlier && parser->bytes > (uint64_t)MAX_EARLIER_MIB << 20)
		return g_strdup_printf("%s: refused: it is larger than %d MiB", parser->name,
				       MAX_EARLIER_MIB);
	if (parser->earlier && parser->line_number > MAX_EARLIER_LINES)
		return g_strdup_printf("%s: refused: it has more than %d lines", parser->name,
				       MAX_EARLIER_LINES);
	return NULL;
}

static void parse_file(struct parser *parser, FILE *file)
{
	const char *name = parser->name;
	struct line line;
	char *last = NULL;

	while (!last && line_read(&line, file)) {
		parser->line_number++;
		parser->bytes += line.size;
		if (!parse_line(parser, &line))
			break;
		last = refusal(parser);
	}
	if (!last && ferror(file))
		last = g_strdup_printf("%s: cannot read: %s", name, g_strerror(errno));
	else if (!last && !parser->saw_header && !parser->problems && parser->earlier)
		last = g_strdup_printf("%s: it does not start as JSON, and has no \"ksan-reports\" header; give the output of --json, or a whole copy of ksan's reports file",
				       name);
	else if (!last && !parser->saw_header && !parser->problems)
		last = g_strdup_printf("%s: %s; give a whole copy of ksan's reports file", name,
				       parser->line_number ? "no \"ksan-reports\" header" :
							     "empty, with no header");
	expect_no_report(parser);
	if (!last && parser->problems > MAX_PROBLEMS)
		last = g_strdup_printf("%s: %" PRIu64 " more problems are not shown", name,
				       parser->problems - MAX_PROBLEMS);
	if (last)
		g_ptr_array_add(parser->input->problems, last);
}

void input_parse(struct input *input, FILE *file, const char *name)
{
	struct parser parser = { .input = input, .name = name };

	parse_file(&parser, file);
}

void input_parse_earlier(struct input *input, FILE *file, const char *name, uint64_t lines_read)
{
	struct parser parser = {
		.input = input, .name = name, .line_number = lines_read, .earlier = true
	};

	parse_file(&parser, file);
}

uint64_t input_lost(const struct input *input)
{
	GHashTableIter iter;
	uint64_t total = 0;
	void *lost;

	g_hash_table_iter_init(&iter, input->lost);
	while (g_hash_table_iter_next(&iter, NULL, &lost))
		total = add_counts(total, *(uint64_t *)lost);
	return total;
}

struct input *input_new(void)
{
	struct input *input = g_new0(struct input, 1);

	input->sessions = g_ptr_array_new_with_free_func(g_free);
	input->reports = g_ptr_array_new_with_free_func(report_free);
	input->listings = g_ptr_array_new_with_free_func(listing_free);
	input->comments = g_ptr_array_new();
	input->problems = g_ptr_array_new_with_free_func(g_free);
	input->lost = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
	input->seen_comments = g_hash_table_new(NULL, NULL);
	return input;
}

void input_free(struct input *input)
{
	g_hash_table_unref(input->seen_comments);
	g_hash_table_unref(input->lost);
	g_ptr_array_unref(input->problems);
	g_ptr_array_unref(input->comments);
	g_ptr_array_unref(input->listings);
	g_ptr_array_unref(input->reports);
	g_ptr_array_unref(input->sessions);
	g_free(input);
}
