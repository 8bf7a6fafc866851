/* SPDX-License-Identifier: GPL-2.0-only */
/* The findings of oracles/health/health.c that a watched command can have too. */
#ifndef HEALTH_HEALTH_H
#define HEALTH_HEALTH_H

#include "evidence/evidence.h"

/* A crash or an abort. */
void health__report_ending(const struct evidence *evidence, struct result *result);
void health__report_heap(const struct evidence *evidence, struct result *result);

#endif
