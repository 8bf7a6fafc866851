/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A boot directory has all that a guest needs of a kernel, whatever that came
 * as: "image", "modules/", and "config" where the configuration is known.
 * It is a copy, so a tree can be rebuilt while its guests run.
 *
 * These make a new one. Paths are absolute, and errors as in vm.h.
 */
#ifndef GUEST_BOOTDIR_H
#define GUEST_BOOTDIR_H

int bootdir__from_tree(const char *tree, const char *bootdir, char **error);
/* Looks for the configuration and the modules where a build or an installation leaves them. */
int bootdir__from_image(const char *image, const char *bootdir, char **error);
/* From a folder in which a kernel's packages were unpacked. */
int bootdir__from_root(const char *root, const char *bootdir, char **error);

#endif
