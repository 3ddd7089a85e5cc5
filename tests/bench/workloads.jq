# SPDX-License-Identifier: GPL-2.0
# From every run to the table and its targets, or with $show at "chart" to the chart's data.

include "figures";

def names: {
	ksan: "ksan", thorough: "ksan, thorough", off: "ksan, enabled=0",
	idle: "ksan, unwatched", kcsan: "KCSAN"
};

def summary: {
	workload: .[0].workload, tool: .[0].tool, ratios: map(.ratio), ratio: (map(.ratio) | median),
	mib: (map(.mib) | median | round), races: (map(.races[]) | unique),
	first: (map(.first // infinite) | median)
};

def row: [.workload, names[.tool], (.ratios | spread), .mib] +
	if .tool == "off" or .tool == "idle" then ["", ""]
	else [(.races | length), if .first | isinfinite then "none" else .first | fixed(1) end] end;

def of($tool): .[] | select(.tool == $tool);

def targets:
	target(all(of("ksan"); .ratio <= 2.5); "at most 2.5 times as long as plain"),
	target(all(group_by(.workload)[]; of("kcsan").ratio < 7.5 or
		of("ksan").ratio <= of("kcsan").ratio / 3);
		"at most a third of KCSAN's time, where that is 7.5 times plain or more"),
	target(all(of("off"); .ratio <= 1.5); "at most 1.5 times with enabled=0"),
	target(all(of("idle"); .ratios | min <= 1 or median <= 1.05);
		"within the noise with nothing watched"),
	(([of("ksan").races[]] | unique | length) as $ours |
	 ([of("kcsan").races[]] | unique | length) as $theirs |
	 target($ours > 0 and $ours >= 2 * $theirs; "twice KCSAN's races: \($ours) against \($theirs)"));

[group_by(.round, .workload)[] | against_plain] as $runs |
[(map(select(.round == 1 and .tool == "plain"))[].workload) as $workload |
 (names | keys_unsorted[]) as $tool |
 $runs | map(select(.workload == $workload and .tool == $tool)) | select(length > 0) | summary] |
if $show == "chart" then
	group_by(.workload)[] | [.[0].workload] + [of("ksan", "kcsan") | .ratio, (.ratios | min, max),
		(.races | length)] | @tsv
else
	([["Workload", "Tool", "Time against plain", "MiB", "Races", "First, s"]] + map(row) | table),
	targets
end
