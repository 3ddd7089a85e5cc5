# SPDX-License-Identifier: GPL-2.0
# Read before each of kbuild's makefiles, to give modpost the files in
# KSAN_SYMVERS. KBUILD_EXTRA_SYMBOLS belongs to the module's own Makefile, and
# modpost refuses a file that it is given twice.
%.symvers: modpost-args += \
	$(addprefix -i ,$(filter-out $(realpath $(KBUILD_EXTRA_SYMBOLS)),$(KSAN_SYMVERS)))

# A Makefile may take the first name in this list for its own.
MAKEFILE_LIST :=
