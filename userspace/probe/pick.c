// SPDX-License-Identifier: GPL-2.0
/* Decodes every instruction of the image, and classifies it by the map's flags. */

#include <stdio.h>

#include "arch.h"
#include "message.h"
#include "pick.h"
#include "ranges.h"
#include "sections.h"

static const char * const reasons[NR_VERDICTS] = {
	[LEFT_STACK] = "on the stack",
	[LEFT_PER_CPU] = "per-CPU",
	[LEFT_LOCKED] = "locked",
	[LEFT_UNUSUAL] = "not an ordinary load or store",
	[LEFT_FORBIDDEN] = "closed to kprobes",
	[LEFT_ASSEMBLY] = "in assembly, or without DWARF",
	[LEFT_HANDLER] = "in code that handles probes and traps",
	[LEFT_PATCHED] = "patched at run time",
	[LEFT_FAULTS] = "in the exception table",
	[LEFT_READ_ONLY] = "of read-only data",
	[LEFT_LOCKLESS] = "loads of a lockless interface",
	[LEFT_MARKED] = "marked, or may be",
	[LEFT_MASKED] = "wider or earlier than the source asks",
	[LEFT_ANNOTATED] = "near data_race(), a seqlock or the like",
};

struct picker {
	struct map *map;
	struct choice *choice;
	GArray *calls;
	uint64_t rodata_start;
	uint64_t rodata_end;
};

static bool is_read_only(const struct picker *picker, uint64_t address)
{
	const struct binary *binary = picker->map->binary;
	const struct section *section;

	if ((int64_t)address >= 0)
		return false;
	if (address >= picker->rodata_start && address < picker->rodata_end)
		return true;
	section = binary_section_at(binary, address);
	return section && (!(section->flags & SHF_WRITE) ||
			   g_str_equal(section->name, ".data..ro_after_init"));
}

static bool is_volatile(const struct map *map, const struct function *function, uint64_t target)
{
	for (unsigned int i = 0; function->volatile_at && i < function->volatile_at->len; i++) {
		const struct range *member = &g_array_index(function->volatile_at, struct range, i);

		if (target >= member->start && target < member->end)
			return true;
	}
	return ranges_find(map->volatile_data, target);
}

static bool is_lockless_load(const struct instruction *instruction, unsigned int flags)
{
	return flags & BYTE_LOCKLESS && instruction->ordinary && !instruction->site.write;
}

static enum verdict classify(const struct picker *picker, const struct instruction *instruction,
			  unsigned int flags)
{
	if (instruction->per_cpu)
		return LEFT_PER_CPU;
	if (instruction->locked)
		return LEFT_LOCKED;
	if (!instruction->ordinary)
		return LEFT_UNUSUAL;
	if (flags & BYTE_FORBIDDEN)
		return LEFT_FORBIDDEN;
	if (!(flags & BYTE_COMPILED))
		return LEFT_ASSEMBLY;
	if (flags & BYTE_HANDLER)
		return LEFT_HANDLER;
	if (flags & BYTE_PATCHED)
		return LEFT_PATCHED;
	if (flags & BYTE_FAULTS)
		return LEFT_FAULTS;
	if (is_read_only(picker, instruction->target))
		return LEFT_READ_ONLY;
	if (is_lockless_load(instruction, flags))
		return LEFT_LOCKLESS;
	if (instruction->access & KSAN_LIST_MARKED)
		return LEFT_MARKED;
	return instruction->access & KSAN_LIST_MASKED ? LEFT_MASKED : CHOSEN;
}

static void add_access(struct picker *picker, const struct function *function,
		       struct instruction *instruction)
{
	struct ksan_list_site *site = &instruction->site;
	unsigned int flags = function->flags, relocated;
	struct map *map = picker->map;
	enum verdict verdict;
	uint32_t word;

	/* A vmlinux has no relocations, so assume that KASLR changes every address. */
	relocated = map->binary->module ? 0 : instruction->addresses;
	for (unsigned int i = 0; i < site->length; i++) {
		flags |= map->bytes[site->offset + i];
		if (map->bytes[site->offset + i] & BYTE_RELOCATED)
			relocated |= 1U << i;
	}
	arch_site_set_relocated(site, relocated);
	if (flags & BYTE_MARKED || is_volatile(map, function, instruction->target))
		instruction->access |= KSAN_LIST_MARKED;
	if (instruction->may_not_write || flags & (BYTE_PATCHED | BYTE_FAULTS))
		map_set(map, site->offset, site->length, BYTE_ANNOTATED_ACCESS);
	word = instruction->access | (site->offset + site->length);
	/* ksan ignores what is not listed. Else a second writer would be caught at its load. */
	if (!is_lockless_load(instruction, flags))
		g_array_append_val(picker->choice->accesses, word);

	if (!(flags & BYTE_SELECTED))
		return;
	verdict = classify(picker, instruction, flags);
	if (verdict == CHOSEN)
		g_array_append_val(picker->choice->sites, *site);
	else
		picker->choice->counts[verdict]++;
}

static void follow_call(struct picker *picker, struct function *caller,
			const struct instruction *call)
{
	struct map *map = picker->map;
	struct function *callee = map_function(map, call->target - map->binary->text);
	struct call edge = {
		.caller = caller, .callee = callee, .target = call->target,
		.next = call->site.offset + call->site.length, .is_tail = call->kind == INSTRUCTION_JUMP,
	};

	if (callee == caller)
		return;
	g_array_append_val(picker->calls, edge);
	if (callee && edge.is_tail && map->bytes[call->site.offset] & BYTE_ANNOTATED_CALL)
		callee->inherits = true;
}

static void follow_pointer(struct picker *picker, struct function *caller,
			   const struct instruction *call)
{
	struct call edge = {
		.caller = caller, .next = call->site.offset + call->site.length, .is_indirect = true,
	};

	g_array_append_val(picker->calls, edge);
}

static void read_part(struct picker *picker, const struct function *part)
{
	struct map *map = picker->map;
	uint64_t address = map->binary->text + part->start;
	const uint8_t *bytes = binary_bytes(map->binary, address, part->end - part->start);
	struct function *function = part->whole;
	struct instruction instruction;
	struct decoder *decoder;

	if (!bytes)
		return;
	decoder = decoder_new(bytes, part->end - part->start, address, function->frame_pointer);
	for (uint32_t at = part->start; decoder_next(decoder, &instruction);
	     at += instruction.site.length) {
		instruction.site.offset = at;
		/* A line table row may flag only the first byte, so flag the whole instruction. */
		map_set(map, at, instruction.site.length, map->bytes[at] & (BYTE_ANNOTATED | BYTE_LOCKLESS));
		if (instruction.calls_pointer)
			follow_pointer(picker, function, &instruction);
		if (instruction.kind == INSTRUCTION_ACCESS)
			add_access(picker, function, &instruction);
		else if (instruction.kind == INSTRUCTION_STACK)
			picker->choice->counts[LEFT_STACK] += map->bytes[at] & BYTE_SELECTED ? 1 : 0;
		else if (instruction.kind != INSTRUCTION_OTHER &&
			 (instruction.target < address ||
			  instruction.target - address >= part->end - part->start))
			follow_call(picker, function, &instruction);
	}
	function->frame_pointer = decoder_has_frame_pointer(decoder);
	decoder_free(decoder);
}

static uint32_t annotation_kinds(unsigned int flags)
{
	return (flags & (BYTE_ANNOTATED_ACCESS | BYTE_NO_SOURCE) ? KSAN_LIST_ANNOTATED_ACCESS : 0) |
	       (flags & (BYTE_ANNOTATED_CALL | BYTE_NO_SOURCE) ? KSAN_LIST_ANNOTATED_CALL : 0) |
	       (flags & BYTE_LOCKLESS ? KSAN_LIST_ANNOTATED_LOCKLESS : 0);
}

static void list_annotations(struct map *map, GArray *annotations)
{
	for (unsigned int i = 0; i < map->functions->len; i++) {
		const struct function *part = &g_array_index(map->functions, struct function, i);
		unsigned int flags = part->whole->flags;

		if (!(flags & BYTE_COMPILED) && !globs_match(arch_exact_assembly, part->name))
			flags |= BYTE_ANNOTATED_ACCESS;
		map_set(map, part->start, part->end - part->start, flags & BYTE_ANNOTATED);
	}
	for (uint32_t start = 0, end = 0; start < map->binary->text_size; start = end) {
		struct ksan_list_annotation annotation = {
			.start = start, .kinds = annotation_kinds(map->bytes[start])
		};

		while (end < map->binary->text_size &&
		       annotation_kinds(map->bytes[end]) == annotation.kinds)
			end++;
		annotation.end = end;
		if (annotation.kinds)
			g_array_append_val(annotations, annotation);
	}
}

static void drop_annotated_sites(const struct map *map, struct choice *choice)
{
	struct ksan_list_site *all = (struct ksan_list_site *)choice->sites->data;

	for (unsigned int i = 0; i < choice->sites->len; i++) {
		if (map->bytes[all[i].offset] & BYTE_ANNOTATED_ACCESS)
			choice->counts[LEFT_ANNOTATED]++;
		else
			all[choice->counts[CHOSEN]++] = all[i];
	}
	g_array_set_size(choice->sites, choice->counts[CHOSEN]);
}

static int compare_sites(const void *left, const void *right)
{
	const struct ksan_list_site *a = left, *b = right;

	return (int)a->offset - (int)b->offset;
}

static int compare_accesses(const void *left, const void *right)
{
	const uint32_t *a = left, *b = right;

	return (int)KSAN_LIST_END(*a) - (int)KSAN_LIST_END(*b);
}

void pick(struct map *map, struct choice *choice)
{
	struct picker picker = {
		.map = map,
		.choice = choice,
		.calls = g_array_new(FALSE, FALSE, sizeof(struct call)),
		.rodata_start = binary_symbol(map->binary, "__start_rodata"),
		.rodata_end = binary_symbol(map->binary, "__end_rodata"),
	};

	*choice = (struct choice){
		.sites = g_array_new(FALSE, FALSE, sizeof(struct ksan_list_site)),
		.accesses = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
		.annotations = g_array_new(FALSE, FALSE, sizeof(struct ksan_list_annotation)),
	};
	/* Cold parts come second, as only the prologue shows whether there is a frame pointer. */
	for (int cold = 0; cold < 2; cold++) {
		for (unsigned int i = 0; i < map->functions->len; i++) {
			const struct function *part = &g_array_index(map->functions, struct function, i);

			if ((part->whole != part) == cold)
				read_part(&picker, part);
		}
	}
	sections_annotate(map, picker.calls);
	g_array_unref(picker.calls);
	list_annotations(map, choice->annotations);
	drop_annotated_sites(map, choice);
	g_array_sort(choice->sites, compare_sites);
	g_array_sort(choice->accesses, compare_accesses);
}

void choice_clear(struct choice *choice)
{
	g_array_unref(choice->sites);
	g_array_unref(choice->accesses);
	g_array_unref(choice->annotations);
}

void choice_print(const struct choice *choice, const char *image)
{
	g_autofree char *line = NULL;
	unsigned int left = 0, chosen = choice->counts[CHOSEN];

	for (int verdict = CHOSEN + 1; verdict < NR_VERDICTS; verdict++)
		left += choice->counts[verdict];
	line = g_strdup_printf("%s: chose %u site%s and left %u%s", image, chosen,
			       chosen == 1 ? "" : "s", left, left ? ":" : "");
	put_line(line);
	for (int verdict = CHOSEN + 1; verdict < NR_VERDICTS; verdict++) {
		if (choice->counts[verdict])
			printf("%8u %s\n", choice->counts[verdict], reasons[verdict]);
	}
}
