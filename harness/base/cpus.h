/* SPDX-License-Identifier: GPL-2.0-only */
/* Sets of CPUs, of any size and with any gaps, in rising order. */
#ifndef BASE_CPUS_H
#define BASE_CPUS_H

#include "base/util.h"

#define MAX_CPUS 8192

struct cpus {
	int *at;
	size_t len;
};

/* Both fill an empty set, with at least one CPU. */
void cpus__allowed(struct cpus *cpus);
void cpus__online(struct cpus *cpus);
/* Adds those of a list such as "0-3,8". False if it is not one. */
bool cpus__parse(struct cpus *cpus, const char *list);
bool cpus__has(const struct cpus *cpus, int cpu);
/* Confines the calling thread. Allocates nothing, so that a workload takes no stray fault. */
int cpus__bind(const int *cpus, size_t count);

#endif
