/* SPDX-License-Identifier: GPL-2.0-only */
/* The few modules that a guest loads. modules.sh finds them with kmod. */
#ifndef GUEST_MODULES_H
#define GUEST_MODULES_H

#include "base/util.h"

/*
 * Copies them, with what they depend on, from the folder that holds
 * modules.order to a new one: uncompressed, and named so that they sort in the
 * order of loading. from and config may be NULL. -EINVAL if the configuration
 * promises a module that a boot needs, and it is not there.
 */
int modules__copy(const char *from, const char *config, const char *to, char **error);
/* Changes whenever the choice of modules does. */
u64 modules__fingerprint(void);

#endif
