/* SPDX-License-Identifier: GPL-2.0-only */
/* The two halves of a scenario apart, for use by hand: only a workload, or only a recording. */
#ifndef SESSION_STANDALONE_H
#define SESSION_STANDALONE_H

#include "evidence/result.h"
#include "evidence/scenario.h"
#include "workloads/workload.h"

/*
 * Runs the scenario's workload in this process, in one burst, with its ledger
 * in that file if one is named. -EINVAL for bad usage, -EOPNOTSUPP if the
 * machine cannot, or another negative errno; each with a message.
 */
int standalone__run(const struct scenario *scenario, const char *ledger_path, double *seconds);

struct verification {
	json_t *records; /* counts by perf's name for the type */
	const char *form;
	struct result result; /* findings, and reported_lost; with a ledger, the whole balance */
};

/* Checks a recording; against a ledger too, unless that is NULL. A negative errno if it cannot be
 * opened. */
int standalone__verify(const char *path, struct ledger *ledger, struct verification *verification);

#endif
