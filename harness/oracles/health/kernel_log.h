/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef HEALTH_KERNEL_LOG_H
#define HEALTH_KERNEL_LOG_H

#include "evidence/evidence.h"

void kernel_log__judge(const struct evidence *evidence, struct result *result);

#endif
