# SPDX-License-Identifier: GPL-2.0
# Judges the symbolized reports, given as one array in which each has the "label"
# and "order" of its run. $marks are the marks in the source, $declared the lines
# that declare cases, and $runs and $cases the guest's files. Prints "NAME PROBLEM"
# for each thing that is wrong.

include "reports";
include "details";

def rows: split("\n") | map(split(" ") | select(length > 1));

def owner: . as $mark | first($declared[] | select(.file == $mark.file and .line > $mark.line)).name;

def mark_places: map({function, file, line});

def mark_problems($own):
	.accesses[] | place as $place
	| first($own[] | select(.line == $place.line)) as $mark
	| expect("write"; $mark.write; .write),
	  (select(.free | not) | expect("size"; $mark.size; .size)),
	  expect("a frame of ksan"; false; any(.stack[]; .image == "ksan"))
	| "\($place.function): \(.)";

# The marks of a case that runs either way round are in the order of its sides.
def order_problems($own; $case):
	select($case.reversible)
	| expect("the earlier access"; $own[if .order == "forward" then 0 else 1 end].function;
		 .accesses[0] | place.function);

($marks | map(.owner = owner) | group_by(.owner) | INDEX(.[0].owner)) as $marks_of
| ($marks_of | with_entries({key: (.value | mark_places | sort | tojson), value: .key})) as $case_at
| ($cases | rows | map({name: .[0], kind: .[1], reversible: (.[2] == "1")}) | INDEX(.name)) as $all
| map(.case = $case_at[.accesses | map(place) | sort | tojson])
| (map(select(.case)) | group_by([.label, .order, .case])
   | INDEX(.[0] | "\(.label) \(.order) \(.case)")) as $found
| ($runs | rows[] | . as [$run, $order, $name]
   | select($all[$name].kind | IN("data-race", "use-after-free"))
   | select($run | test("^(round|after_)"))
   | $found["\($run) \($order) \($name)"] // []
   | if length == 0 then "not reported" else .[] |
	expect("kind"; $all[$name].kind; .kind),
	expect("evidence"; "unordered"; .evidence),
	mark_problems($marks_of[$name]),
	order_problems($marks_of[$name]; $all[$name])
     end
   | "\($name) \($run) \($order): \(.)"),
  (($runs | rows[] | select(.[0] == "unproven")[2]) as $name
   | select(any(.[]; .label == "unproven" and .case == $name) | not)
   | "\($name) unproven: neither suspected nor reported"),
  (.[] | select(.case == null and .evidence != "near-miss") | "stray \(.label) \(.order): \(summary)"),
  (details as $detail | map(select(.case == $detail.case and (.label | test($detail.runs))))
   | if length == 0 then "no report" else .[] | detail_problems($detail.name) end
   | "detail \($detail.name): \(.)")
