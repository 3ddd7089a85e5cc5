# SPDX-License-Identifier: GPL-2.0
# Ways to look at symbolized reports.

def own_frames: map(select(.image == "once" and (.file // "" | test("(^|/)include/") | not)));

# The innermost function of a stack that is in the cases' own source.
def own_function: own_frames[0].function;

def place: .stack | own_frames[0] | {function, file: (.file // "" | sub(".*/"; "")), line};

def summary: "\(.kind) \(.evidence) " + (.accesses | map(place | "\(.function):\(.line)") | join(" / "));

def expect($what; $wanted; $found):
	select($wanted != $found) | "\($what) is \($found), not \($wanted)";
