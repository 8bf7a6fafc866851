// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

FACT(FIRING_MEMBERS, "firing-members", NUMBER,
     "of the stamped event's group, that have counted something");

static void describe(const struct judge *judge)
{
	if (judge->summaries && judge->summaries->firing_members)
		facts__number(&judge->result->facts, FACT_FIRING_MEMBERS,
			      judge->summaries->firing_members);
}
BUG_MEASURE(describe);
