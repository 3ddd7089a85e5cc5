# SPDX-License-Identifier: GPL-2.0
# In the usual style of an out-of-tree module, which ksan-build must take as it is.
obj-m := racy.o

all:
	$(MAKE) -C /lib/modules/$(shell uname -r)/build M=$(CURDIR) modules
