/* SPDX-License-Identifier: GPL-2.0-only */
/* kernel-abi: what an experiment got from the kernel lies outside its range. */
#ifndef KERNEL_MEASURES_H
#define KERNEL_MEASURES_H

#include "evidence/evidence.h"

void measures__judge(const struct evidence *evidence, struct result *result);

#endif
