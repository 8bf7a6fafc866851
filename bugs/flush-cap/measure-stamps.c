// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(FLUSH_EVENTS, "flush-events", NUMBER, "the most that --mmap-flush holds back");

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);
	u64 bytes = judge->evidence->terms.flush_bytes;

	if (accounting && bytes)
		facts__number(&judge->result->facts, FACT_FLUSH_EVENTS,
			      bytes / accounting__sample_bytes(accounting));
}
BUG_MEASURE(describe);
