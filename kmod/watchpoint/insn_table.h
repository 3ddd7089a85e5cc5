/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What ksan-probe has found out about the instructions of an uninstrumented image: which
 * touch memory, and which the source may have annotated.
 */
#ifndef _KSAN_WATCHPOINT_INSN_TABLE_H
#define _KSAN_WATCHPOINT_INSN_TABLE_H

#include "abi/probe_list.h"
#include "base/range.h"
#include "report/finding.h"

/**
 * struct ksan_insn_table - the table of one image
 * @node: in the list of tables, which is read under RCU
 * @text: the image's code
 * @accesses: a word for each instruction that touches memory; see abi/probe_list.h
 * @annotations: the ranges that may be annotated
 * @nr_accesses: the number of @accesses
 * @nr_annotations: the number of @annotations
 */
struct ksan_insn_table {
	struct list_head node;
	struct ksan_range text;
	const u32 *accesses;
	const struct ksan_list_annotation *annotations;
	unsigned int nr_accesses;
	unsigned int nr_annotations;
};

/**
 * ksan_insn_table_add() - start to use a table
 * @table: the table
 *
 * Context: The caller serialises this and ksan_insn_table_remove().
 */
void ksan_insn_table_add(struct ksan_insn_table *table);

/**
 * ksan_insn_table_remove() - stop using a table, and wait until no CPU reads it
 * @table: the table
 *
 * Context: May sleep.
 */
void ksan_insn_table_remove(struct ksan_insn_table *table);

/**
 * struct ksan_insn - an instruction that touches memory
 * @end: the address after it
 * @size: of its access; 0 for a string instruction
 * @write: it stores
 * @marked: it is atomic, or comes from READ_ONCE() or the like
 * @masked: it may load more bytes than the source does, or load where the source does not
 */
struct ksan_insn {
	unsigned long end;
	unsigned int size;
	bool write;
	bool marked;
	bool masked;
};

/**
 * ksan_insn_find() - look an instruction up
 * @pc: an address
 * @instruction: gets the first that touches memory and ends at @pc or after it
 *
 * Context: Any.
 * Return: false if there is none, or the image has no table.
 */
bool ksan_insn_find(unsigned long pc, struct ksan_insn *instruction);

/* Whether an uninstrumented side of the race @finding may be no plain access in the source. */
bool ksan_may_be_annotated(const struct ksan_finding *finding);

#endif
