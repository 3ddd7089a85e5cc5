/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A report and its parts, which every stage of ksan-symbolize shares. Each const string
 * here is interned: it lasts as long as the process, and equal strings are equal pointers.
 */
#ifndef KSAN_REPORT_H
#define KSAN_REPORT_H

#include "image.h"

#define REPORT_ID_DIGITS 16

struct frame {
	uint64_t address;
	bool exact;
	const struct image *image;	/* NULL for code in no image */
	const struct place *place;	/* NULL until symbolized */
	uint64_t cfa;			/* in a history; else 0 */
	const char *saved_symbol;	/* from the file, for when no image is found; or NULL */
	uint64_t saved_offset;		/* of the address in that symbol */
	uint64_t line_number;		/* in the file, for a report's frame */
};

struct stack {
	GArray *frames;			/* struct frame, innermost first */
	bool cut;
};

enum note_kind {
	NOTE_LOCK,
	NOTE_ORIGIN,
	NOTE_SLEEP,
	NOTE_INIT,
	NOTE_BLOCKS,
	NOTE_KINDS,
};

/* Something that led up to an access, and where it happened. */
struct note {
	const char *text;		/* any bytes: a lock's name or NULL, an origin's "what" */
	bool shared;
	struct stack stack;
};

/* A variable on a stack. */
struct local {
	const char *name;
	struct source source;		/* its function, and where it is declared */
	uint64_t offset;		/* of the report's address in it */
	bool returned;			/* false if that is not known */
	bool type_matches;		/* it holds the struct that another context accessed */
};

/* The object that a report's accesses fall in. For a task's stack, @stack is its history. */
struct allocation {
	const char *storage;
	uint64_t base;
	uint64_t size;
	struct stack stack;
	const char *task;
	int64_t pid;
	GArray *locals;			/* struct local, newest first */
};

/* The variable or object that a report is about. Each member may be unknown. */
struct location {
	const char *name;
	const char *neighbour;		/* the other side's name, if it is another bit-field */
	const char *storage;
	const char *variable;
	struct source defined;
	const struct local *local;
};

/* What a finding is likely to do, the worst first. */
enum harm {
	HARM_FREED,
	HARM_MISUSE,
	HARM_LOST_UPDATE,
	HARM_BIT_FIELDS,
	HARM_POINTER,
	HARM_CHANGED,
	HARM_UNKNOWN,
	HARM_SAME,
	HARM_COUNT,
};

struct report {
	const struct session *session;
	uint64_t number;
	const char *kind;
	const char *evidence;
	const char *detail;		/* NULL for a race */
	const char *value;		/* "changed", "same" or NULL */
	const char *guard;		/* the lock that the data's other accesses held, or NULL */
	uint64_t guarded;		/* how many those are */
	uint64_t count;
	GPtrArray *images;		/* struct image; the first is the kernel */
	GPtrArray *accesses;		/* struct access */
	struct allocation *allocation;	/* NULL if unknown */
	struct location location;
	enum harm harm;
	const char *group;		/* NULL if its data has no name */
	char id[REPORT_ID_DIGITS + 1];	/* empty until merged */
};

/* One side of a report, or a thread of a listing. */
struct access {
	const char *action;		/* the "deed" field; NULL in a race */
	const char *name;		/* of its data or lock; these four may be NULL */
	const char *storage;
	const char *variable;
	const char *type;
	struct source defined;		/* where that variable is */
	struct source source;		/* its own line, once symbolized */
	const char *text;		/* of that line, or NULL */
	bool write;
	bool update;
	bool marked;
	bool reordered;			/* a later store overtook it, for lack of a barrier */
	bool assertion;
	bool free;
	uint64_t size;
	uint64_t address;
	const char *context;		/* NULL if unknown */
	const char *task;		/* any bytes; NULL in an interrupt */
	int64_t pid;			/* -1 if unknown, like the CPU */
	int64_t cpu;
	struct stack stack;
	GPtrArray *notes[NOTE_KINDS];	/* struct note */
};

struct report *report_new(const struct session *session);
void report_free(void *report);
struct access *report_add_access(struct report *report);
struct note *access_add_note(struct access *access, enum note_kind kind);
struct allocation *report_add_allocation(struct report *report);

/* Returns the image of @report with that number, or NULL. */
const struct image *report_image(const struct report *report, uint64_t number);

/* Whether the evidence of @report falls short of a proof. */
bool report_is_suspect(const struct report *report);

/* How far into the allocation the first byte lies that all accesses touch; false if outside. */
bool report_offset(const struct report *report, uint64_t *offset);

/* The innermost source that is no inlined accessor, such as test_bit(), from a kernel header. */
unsigned int own_depth(const struct place *place);

const char *part_name(enum part part);

/* For sorting a GPtrArray of strings. */
int compare_strings(const void *a, const void *b);

static inline struct access *report_access(const struct report *report, unsigned int i)
{
	return report->accesses->pdata[i];
}

static inline bool access_has_type(const struct access *access, const char *type)
{
	return !g_strcmp0(access->type, type);
}

static inline bool report_is_on_stack(const struct report *report)
{
	return report->allocation && g_str_equal(report->allocation->storage, "stack");
}

/* The stack of the first note of a kind, or NULL. */
static inline const struct stack *access_note(const struct access *access, enum note_kind kind)
{
	return access->notes[kind]->len ? &((struct note *)access->notes[kind]->pdata[0])->stack : NULL;
}

static inline struct frame *stack_frame(const struct stack *stack, unsigned int i)
{
	return &g_array_index(stack->frames, struct frame, i);
}

static inline const struct source *place_source(const struct place *place, unsigned int i)
{
	return &g_array_index(place->sources, struct source, i);
}

/* Returns the offset in a module's part, or for the kernel the address before KASLR. */
static inline uint64_t frame_offset(const struct frame *frame)
{
	return frame->address - frame->image->base;
}

/* Look up the byte before a return address, which may itself be in the next line. */
static inline unsigned int frame_step_back(const struct frame *frame)
{
	return frame->exact ? 0 : 1;
}

static inline uint64_t frame_symbol_offset(const struct frame *frame)
{
	return frame->place->symbol_offset + frame_step_back(frame);
}

static inline uint64_t add_counts(uint64_t a, uint64_t b)
{
	return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

#endif
