/* SPDX-License-Identifier: GPL-2.0-only */
/* QEMU's command line, and the kernel's. */
#ifndef GUEST_QEMU_H
#define GUEST_QEMU_H

#include "base/proc/child.h"

/* What QEMU reads and writes in its folder. */
#define QEMU_INITRD "initrd"
#define QEMU_EXCHANGE "exchange" /* a folder that the guest shares: commands and their output */
#define QEMU_CONSOLE "console"
#define QEMU_STDERR "stderr"

struct qemu {
	char *program;
	char *folder;
	char *bootdir;
	char *shared; /* or NULL */
	unsigned int cpus, memory_mb;
	bool emulated;
};

int qemu__find(struct qemu *qemu, char **error);
/*
 * Returns a socket that leads to the guest's control port, or a negative errno.
 * QEMU ends, and the socket with it, when the guest panics, reboots or powers off.
 */
int qemu__start(const struct qemu *qemu, struct child *child);

#endif
