/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A boot directory has all that a guest needs of a kernel, whatever that came
 * as: "image", "modules/", and "config" where the configuration is known.
 * It is a copy, so a tree can be rebuilt while its guests run.
 *
 * These make a new one, and get its parts. Paths are absolute, and errors as in vm.h.
 */
#ifndef GUEST_BOOTDIR_H
#define GUEST_BOOTDIR_H

#include "base/text.h"

int bootdir__from_tree(const char *tree, const char *bootdir);
/* Looks for the configuration and the modules where a build or an installation leaves them. */
int bootdir__from_image(const char *image, const char *bootdir);
/* From a folder in which a kernel's packages were unpacked. */
int bootdir__from_root(const char *root, const char *bootdir);

/* run/guest/kconfig.c */

#define KCONFIG_LIMIT (4 << 20)

/* 'y', 'm' or 'n'. */
char kconfig__value(const char *config, const char *option);
/* Adds the options of a section, "boot" or "cases", that are neither built in nor modules. */
void kconfig__missing(const char *config, const char *section, struct strv *options);

/* run/guest/modules.c */

/*
 * Copies those that a guest loads, with what they depend on, from the folder that holds
 * modules.order to a new one: uncompressed, and named so that they sort in the
 * order of loading. from and config may be NULL. -EINVAL if the configuration
 * promises a module that a boot needs, and it is not there.
 */
int modules__copy(const char *from, const char *config, const char *to);
/* Changes whenever the choice of modules does. */
u64 modules__fingerprint(void);

/* run/guest/package.c */

bool package__is_one(const char *path);
/* Adds the absolute path given, and those of the same kernel's other packages beside it. */
void package__find_parts(const char *path, struct strv *paths);
/* Changes whenever one of the files does. */
u64 package__fingerprint(const struct strv *paths);
/* Unpacks them all into one new folder. */
int package__unpack(const struct strv *paths, const char *root);

/* run/guest/distro.c: both functions need the cache's lock. */

#define DISTRO_NEWEST "newest"

/*
 * Finds the newest kernel of a version such as "6.12", or of all for DISTRO_NEWEST, in any
 * suite; for NULL, in the machine's own. found->at[0] is its release, as in uname -r.
 */
int distro__find(const char *version, const char *work, struct strv *found);
/* Downloads its packages into the folder work, and adds their paths. */
int distro__download(const struct strv *found, const char *work, struct strv *paths);

/* run/guest/kernel.c */

/*
 * name is as in struct vm_options, and work a private folder that lasts as long
 * as that is needed. The caller frees *bootdir. Warns of options that cases want
 * and the kernel lacks.
 */
int kernel__resolve(const char *name, const char *work, char **bootdir);
/* Puts the kernel's name in front of a message about it, and returns err. */
int kernel__prefix_error(const char *name, int err);

#endif
