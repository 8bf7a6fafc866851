/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A kit is a folder with all that a guest needs of a kernel, whatever that came
 * as: "image", "modules/", and "config" where the configuration is known.
 * It is a copy, so a tree can be rebuilt while its guests run.
 *
 * These make one in a new folder. Paths are absolute, and errors as in vm.h.
 */
#ifndef VM_KIT_H
#define VM_KIT_H

int kit__from_tree(const char *tree, const char *kit, char **error);
/* Looks for the configuration and the modules where a build or an installation leaves them. */
int kit__from_image(const char *image, const char *kit, char **error);
/* From a folder in which a kernel's packages were unpacked. */
int kit__from_root(const char *root, const char *kit, char **error);

#endif
