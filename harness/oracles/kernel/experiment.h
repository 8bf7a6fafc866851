/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An experiment tests the kernel with no recorder in between. It opens events on the workload's
 * streams, does something to them while stamps flow, and writes down each thing that it gets
 * with the range that the ledger allows. Each registers itself.
 */
#ifndef KERNEL_EXPERIMENT_H
#define KERNEL_EXPERIMENT_H

#include "oracles/kernel/sampler.h"

struct experiment {
	const char *name;
	void (*run)(struct lab *lab);
	const char *needs;    /* beyond the carrier's, between spaces */
	const char *workload; /* the only one that will do; NULL for storm */
	const char *since;    /* the first Linux to have what it tests, if that is after 5.6 */
	const char *flag;     /* and the flag of perf_event_attr that came with it */
};

DECLARE_REGISTRY(experiment);

#define EXPERIMENT(object, ...)                                  \
	static const struct experiment object = { __VA_ARGS__ }; \
	REGISTER(experiment, object)

#endif
