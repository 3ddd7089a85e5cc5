# SPDX-License-Identifier: GPL-2.0
"""show-list.py LIST IMAGE: checks a list against IMAGE, and prints its entries by function.

IMAGE is a vmlinux, or a module that ld has laid out as the kernel would.
"""

import struct
import subprocess
import sys

REGISTERS = "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15 pc -".split()


def take(form, count):
    global data
    size = struct.calcsize(form) * count
    part, data = data[:size], data[size:]
    return list(struct.iter_unpack(form, part))


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def owner(offset):
    return next(name for start, end, name in functions if start <= offset < end)


with open(sys.argv[1], "rb") as file:
    data = file.read()
magic, _, _, _, nr_sites, nr_accesses, nr_annotations, _ = take("<8s64s20s5I", 1)[0]
sites = take("<IH8B15s3x", nr_sites)
accesses = [word for word, in take("<I", nr_accesses)]
annotations = take("<3I", nr_annotations)
assert magic == b"ksanlst1" and not data

symbols = [line.split() for line in run("nm", "-S", sys.argv[2]).decode().splitlines()]
base = next(int(words[0], 16) for words in symbols if words[-1] == "_text")
functions = [(int(words[0], 16) - base, int(words[0], 16) - base + int(words[1], 16), words[3])
             for words in symbols if len(words) == 4 and words[2] in "Tt"]
run("objcopy", "-Obinary", "-j.text", sys.argv[2], "text.bin")
with open("text.bin", "rb") as file:
    text = file.read()

ends = [word % (1 << 26) for word in accesses]
assert ends == sorted(set(ends)) and sites == sorted(sites)
assert all(a[1] <= b[0] for a, b in zip(annotations, annotations[1:]))

for offset, relocated, length, at, width, first, index, scale, size, write, code in sites:
    assert offset + length in ends
    assert all(relocated >> i & 1 or code[i] == text[offset + i] for i in range(length))
    displacement = int.from_bytes(code[at:at + width], "little", signed=True)
    print(owner(offset), "site", "write" if write else "read", size,
          f"{REGISTERS[first]},{REGISTERS[index]},{scale}",
          "relocated" if width and relocated >> at & 1 else displacement)
for word, end in zip(accesses, ends):
    size = word >> 26 & 7
    print(owner(end - 1), "access", "write" if word >> 29 & 1 else "read",
          "string" if size == 7 else 1 << size,
          *[name for bit, name in ((30, "marked"), (31, "masked")) if word >> bit & 1])
for start, end, name in functions:
    for bit, kind in (1, "accesses"), (2, "calls"), (4, "lockless"):
        size = sum(max(min(end, to) - max(start, since), 0)
                   for since, to, kinds in annotations if kinds & bit)
        if size:
            print(name, "annotation", "all" if size == end - start else "some", kind)
