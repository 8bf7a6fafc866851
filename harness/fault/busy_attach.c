// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void release_streams(struct stage *stage, struct strike *strike)
{
	for (u32 i = 0; i < stage->ledger->streams; i++)
		ledger__order(&stage->ledger->slots[i], ORDER_RUN, 0);
}

static void park_streams(struct stage *stage, struct strike *strike)
{
	enum demand demand = stage->demand;

	stage->ledger->halt = true;
	stage->demand = DEMAND_EDGE;
	stage__close_window(stage);
	stage->demand = demand;
	stage__catch_up(stage);
}

/* Its presence has the recorder's calls logged, for the group-fd checker. */
static void observe(struct stage *stage, struct strike *strike, const struct traced_open *open)
{
}

static const struct fault busy_attach = {
	.name = "busy-attach",
	.summary =
		"the workload runs free while the recorder attaches; under churn, tasks die all the while",
	.owes = "attach, and keep the law from then on",
	.needs_attach = true,
	.approach = release_streams,
	.at_open = observe,
	.started = park_streams,
};
REGISTER(fault, busy_attach);
