/* SPDX-License-Identifier: GPL-2.0-only */
/* The guest's initrd: busybox, init.sh, its settings and the kernel's modules. */
#ifndef GUEST_INITRD_H
#define GUEST_INITRD_H

/* Finds a busybox that runs without libraries. The caller frees *busybox. */
int initrd__find_busybox(char **busybox, char **error);
/* shared may be NULL. */
int initrd__write(const char *path, const char *busybox, const char *bootdir, const char *shared,
		  char **error);

#endif
