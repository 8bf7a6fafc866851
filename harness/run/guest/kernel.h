/* SPDX-License-Identifier: GPL-2.0-only */
/* From what the user calls a kernel to a boot directory. Those made from packages are cached. */
#ifndef GUEST_KERNEL_H
#define GUEST_KERNEL_H

/*
 * name is as in struct vm_options, and work a private folder that lasts as long
 * as that is needed. The caller frees *bootdir. Warns of options that cases want
 * and the kernel lacks.
 */
int kernel__resolve(const char *name, const char *work, char **bootdir);
/* Puts the kernel's name in front of a message about it, and returns err. */
int kernel__prefix_error(const char *name, int err);

#endif
