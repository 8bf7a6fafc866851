/* SPDX-License-Identifier: GPL-2.0-only */
/* All that differs between architectures. A guest has the host's, since it runs its programs. */
#ifndef GUEST_ARCH_H
#define GUEST_ARCH_H

#include "base/util.h"

struct arch {
	const char *name; /* as in uname -m, QEMU's name and kernel.config */
	const char *qemu_package;
	const char *image; /* where a built tree has it */
	const char *magic; /* what tells an image from any other file */
	size_t magic_offset;
	const char *machine, *emulated_cpu;
	const char *emulated_arguments; /* for the kernel, or NULL */
	const char *console;
	const char *control_device, *control_tty;
};

/* NULL where we cannot boot guests. */
const struct arch *arch__host(void);

#endif
