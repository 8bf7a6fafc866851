/* SPDX-License-Identifier: GPL-2.0-only */
/* What the two halves of the example tell each other. */
#ifndef STAMP_H
#define STAMP_H

#include <linux/types.h>

struct wanted {
	__u32 syscall; /* the call that carries stamps */
	__u32 run;     /* the upper half of its fourth argument */
};

struct stamp {
	__u64 id, args[6];
	__u64 time;
	__u32 pid, tid;
};

#endif
