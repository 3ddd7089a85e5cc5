// SPDX-License-Identifier: GPL-2.0
/* Exits with 1 if cmpxchg16b leaves an earlier operand in the flags, as QEMU 7.2's does. */

#define ID_FLAG (1UL << 21)

int main(void)
{
	static __int128 word;
	unsigned long flags, low = 0, high = 0;

	asm volatile("sub $128, %%rsp; pushf; popf; cmp %[operand], %%rbx; cmpxchg16b %[word]\n"
		     "pushf; pop %[flags]; add $128, %%rsp"
		     : [flags] "=r"(flags), [word] "+m"(word), "+a"(low), "+d"(high)
		     : [operand] "r"(ID_FLAG), "b"(0UL), "c"(0UL)
		     : "cc", "memory");
	return !!(flags & ID_FLAG);
}
