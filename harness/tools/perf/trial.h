/* SPDX-License-Identifier: GPL-2.0-only */
/* What no option or help text tells of a perf, found by having it record a task of ours. */
#ifndef PERF_TRIAL_H
#define PERF_TRIAL_H

#include "tools/perf/tool.h"

enum perf_trait {
	TAKES_PINGS,		/* its control channel takes "ping" and "stop" */
	WRITES_LOST_TOTALS,	/* each event's loss, at exit */
	DEFERS_CALLCHAINS,	/* with --call-graph fp,defer */
	FILTERS_USERS,		/* it records a user's tasks on whole CPUs, through a BPF filter */
	PUTS_BUILD_IDS_IN_MAPS, /* by default, and so not in a table */
	PERF_TRAITS
};

/*
 * A perf must have what came before its version, so that losing it is a failure. For all that came
 * later, it is tried. False of NULL.
 */
bool perf_tool__has(const struct perf_tool *perf, enum perf_trait trait);
/* What the perf at that path says in a recording that goes well; "" if it cannot make one. */
const char *perf__usual_messages(const char *path);

#endif
