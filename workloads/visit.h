/* SPDX-License-Identifier: GPL-2.0-only */
/* A visit is a thread's stay in one leaf of the call tree, and what its samples must then show. */
#ifndef WORKLOADS_VISIT_H
#define WORKLOADS_VISIT_H
#include "workloads/objects.h"

#define MOST_FRAMES 100

/* The functions that lead to a leaf, from the root on. */
struct route {
	struct step {
		const struct tree *tree;
		unsigned int slot;
	} steps[MOST_FRAMES];
	unsigned int depth;
};

void route__add(struct route *route, const struct tree *tree, unsigned int slot);
/* Spins at its end for that much CPU time. A child may call it between fork() and exec(). */
void route__follow(const struct route *route, u64 ns);

/* These two take the readings around a visit. The second observes it, in the name of that task. */
void visit__begin(struct visit *visit, const char *scene);
void visit__end(struct visit *visit, const struct route *route, int *log);

#endif
