# SPDX-License-Identifier: GPL-2.0
# What reports must say beyond their two accesses.

include "reports";

def detail($name; $case; $runs): {$name, $case, $runs};

def details:
	(["locks", "locks_held"], ["origins", "origin_chain"], ["each-origin", "long_origin_chain"],
	 ["thread-origin", "after_kthread_run"], ["sleep", "only_a_sleep"], ["no-sleep", "no_sleep"],
	 ["heap-race", "locks_held"], ["kmalloc", "kfree"], ["slab-cache", "kmem_cache_free"],
	 ["vmalloc", "vfree"], ["pages", "free_pages"], ["devm", "devm_kfree"]
	 | detail(.[0]; .[1]; "^round")),
	detail("origins-after-requeueing"; "origin_chain"; "^after_requeue"),
	detail("origin-depth"; "long_origin_chain"; "^shallow"),
	detail("old-stack"; "long_ago"; "^long_ago"),
	detail("suspect"; "hidden"; "^suspects");

def side($function): first(.accesses[] | select(place.function == $function));

def locks: .locks // [] | map([.name, (.stack | own_function)]);

def origins: .origin // [] | map([.what, (.stack | own_function)]);

def heap($size; $offset; $allocator):
	.location
	| expect("storage"; "heap"; .storage), expect("size"; $size; .size),
	  expect("offset"; $offset; .offset),
	  expect("allocated by"; $allocator; .allocated // [] | own_function);

def freed($size; $allocator; $freer):
	heap($size; 40; $allocator),
	expect("freed by"; $freer; .location.freed // [] | own_function),
	expect("the free"; [$freer]; [.accesses[] | select(.free) | place.function]);

def long_chain: [
	["work queued", "long_tasklet_run"], ["tasklet scheduled", "long_irq_work_run"],
	["irq_work queued", "long_hrtimer_run"], ["hrtimer started", "start_long_chain"]
];

def detail_problems($name):
	if $name == "locks" then
		expect("the writer's locks";
		       [["registry_mutex", "lock_registry"], ["channel.lock", "lock_channel"]];
		       side("write_under_two_locks") | locks),
		expect("the reader's locks"; [["topology_sem", "read_under_shared_lock"]];
		       side("read_under_shared_lock") | locks)
	elif $name == "origins" or $name == "origins-after-requeueing" then
		expect("origin"; [["work queued", "chain_timer_run"], ["timer armed", "arm_chain"]];
		       side("chain_work_run") | origins[:2])
	elif $name == "each-origin" then
		expect("origin"; long_chain; side("long_work_run") | origins[:4])
	elif $name == "origin-depth" then
		side("long_work_run") | origins
		| expect("the depth within 1 and 2"; true; length | IN(1, 2)),
		  expect("links of other chains"; []; . - long_chain)
	elif $name == "thread-origin" then
		expect("origin"; ["thread created", "run_then_fill"]; side("poller") | origins[0])
	elif $name == "sleep" then
		expect("the sleep"; "take_nap"; side("read_after_nap") | .sleep // [] | own_function)
	elif $name == "no-sleep" then
		expect("a sleep"; false; any(.accesses[]; has("sleep")))
	elif $name == "heap-race" then
		heap(200; 12; "make_channel"), expect("freed"; null; .location.freed)
	elif $name == "kmalloc" then freed(6000; "get_from_kmalloc"; "call_kfree")
	elif $name == "slab-cache" then freed(6000; "get_from_cache"; "call_kmem_cache_free")
	elif $name == "vmalloc" then freed(6000; "get_from_vmalloc"; "call_vfree")
	elif $name == "pages" then freed(8192; "get_from_pages"; "call_free_pages")
	elif $name == "devm" then freed(6000; "get_from_devm"; "call_devm_kfree")
	elif $name == "old-stack" then
		expect("the earlier stack"; ["write_long_ago", "call_write_long_ago", "write_then_churn"];
		       .accesses[0].stack | own_frames[:3] | map(.function))
	elif $name == "suspect" then
		expect("evidence"; "near-miss"; .evidence)
	else "no such detail"
	end;
