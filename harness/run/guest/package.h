/* SPDX-License-Identifier: GPL-2.0-only */
/* A kernel's .deb and .rpm files. They are unpacked, never installed. */
#ifndef GUEST_PACKAGE_H
#define GUEST_PACKAGE_H

#include "base/text.h"

bool package__is_one(const char *path);
/* Adds the absolute path given, and those of the same kernel's other packages beside it. */
void package__find_parts(const char *path, struct strv *paths);
/* Changes whenever one of the files does. */
u64 package__fingerprint(const struct strv *paths);
/* Unpacks them all into one new folder. */
int package__unpack(const struct strv *paths, const char *root, char **error);

#endif
