/* SPDX-License-Identifier: GPL-2.0-only */
/* A kernel's configuration, as the text of its .config, held against kernel.config. */
#ifndef GUEST_KCONFIG_H
#define GUEST_KCONFIG_H

#include "base/text.h"

#define KCONFIG_LIMIT (4 << 20)

/* 'y', 'm' or 'n'. */
char kconfig__value(const char *config, const char *option);
/* Adds the options of a section, "boot" or "cases", that are neither built in nor modules. */
void kconfig__missing(const char *config, const char *section, struct strv *options);

#endif
