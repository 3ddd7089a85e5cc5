# SPDX-License-Identifier: GPL-2.0
# The benchmark's arithmetic, and its tables in the manual's reST.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;

def fixed($places): (. * pow(10; $places) | round | tostring) as $digits |
	("0" * ($places + 1 - ($digits | length)) // "") + $digits | .[:-$places] + "." + .[-$places:];

def spread: "\(median | fixed(2)) (\(min | fixed(2)) to \(max | fixed(2)))";

def cost: .seconds / .rounds;

# Of one round's runs: each gets its time, and its memory in MiB, against the plain one's.
def against_plain: first(.[] | select(.tool == "plain")) as $plain |
	.[] | .ratio = cost / ($plain | cost) | .mib = (($plain.free // 0) - (.free // 0)) / 1024;

# Of a list of rows, the first of which is the heading.
def table: map(map(tostring)) | (transpose | map(map(length) | max)) as $widths |
	($widths | map("=" * .)) as $rule | ($rule, .[0], $rule, .[1:][], $rule, []) |
	[to_entries[] | .value + (" " * ($widths[.key] - (.value | length)) // "")] |
	join(" ") | sub(" +$"; "");

def target($met; $text): "\(if $met then "met" else "MISSED" end): \($text)";
