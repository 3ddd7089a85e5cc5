# SPDX-License-Identifier: GPL-2.0
# Judges the symbolized reports, given as one array, against the $marks in the
# source and the racy $cases, which are lines as litmus.ko lists them. Prints
# "NAME PROBLEM" for each thing that is wrong.

# The innermost frame that is not of a kernel header.
def own_frame: first(.stack[] | select(.file // "" | test("(^|/)include/") | not)) // {};

def functions: [.accesses[] | own_frame.function] | sort;

def core_callers: {
	kthread: "^kthread$",
	syscall: "^entry_SYSCALL_64",
	softirq: "^(handle_softirqs|__do_softirq)$",
	hardirq: "^asm_sysvec_apic_timer_interrupt$",
	nmi: "^exc_nmi$"
};

def expect($what; $wanted; $found):
	select($wanted != $found) | "\($what) is \($found), not \($wanted)";

def side_problems($side):
	(first($marks[] | select(.function == $side.function)) // {}) as $mark
	| expect("write"; $mark.write; .write),
	  expect("size"; $mark.size; .size),
	  expect("file"; $mark.file; own_frame.file // "" | sub(".*/"; "")),
	  expect("line"; $mark.line; own_frame.line),
	  expect("context"; $side.context | sub("kthread|syscall"; "task"); .context),
	  expect("a core caller"; true;
		 any(.stack[]; .function // "" | test(core_callers[$side.context]))),
	  expect("a frame of ksan"; false; any(.stack[]; .image == "ksan"))
	| "\($side.function): \(.)";

def report_problems($case):
	expect("kind"; $case.kind; .kind),
	expect("evidence \(.evidence) allowed"; true;
	       .evidence == "caught" or (.evidence == "unordered" and $case.evidence == "any")),
	($case.sides[] as $side
	 | .accesses[] | select(own_frame.function == $side.function) | side_problems($side));

($cases | split("\n") | map(split(" ") | select(length == 7) | {
	name: .[0], kind: .[1], evidence: .[2], functions: [.[4], .[6]] | sort,
	sides: [{context: .[3], function: .[4]}, {context: .[5], function: .[6]}]
})) as $all
| ($all[] as $case
   | map(select(functions == $case.functions))
   | if length == 0 then "no report names \($case.functions)" else .[] | report_problems($case) end
   | "\($case.name) \(.)"),
  (.[] | functions | select(IN($all[].functions) | not) | "stray \(.)")
