// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

FACT(SHOWN_UNSUPPORTED, "shown-unsupported", FLAG,
     "perf stat says that it cannot count the stamped event");

static void describe(const struct judge *judge)
{
	if (judge->summaries && judge->summaries->unsupported)
		facts__flag(&judge->result->facts, FACT_SHOWN_UNSUPPORTED, true);
}
BUG_MEASURE(describe);
