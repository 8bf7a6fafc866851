// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(LOST_RECORDS_BALANCE, "lost-records-balance", FLAG,
     "LOST records alone account for what is missing");

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);
	u64 announced =
		accounting ? add_capped(accounting->ring_lost, accounting->further_lost) : 0;

	vec_for_each(finding, &judge->result->findings) {
		if (accounting && stamps__found_loss(finding))
			facts__flag(&finding->facts, FACT_LOST_RECORDS_BALANCE,
				    facts__get_number(&finding->facts, FACT_MISSING) <= announced &&
					    (!accounting->has_absence ||
					     announced <= accounting__ceiling(accounting, false)));
	}
}
BUG_MEASURE(describe);
