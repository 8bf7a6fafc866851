/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef HEALTH_HEALTH_H
#define HEALTH_HEALTH_H

#include "verdict/judge.h"

void leaks__check(const struct evidence *evidence, struct result *result);

#endif
