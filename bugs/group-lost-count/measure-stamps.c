// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"
#include "verdict/ending.h"

FACT(GROUP_HAS_CHILDREN, "group-has-children", FLAG, "a task was born that inherited a group");
FACT(ONLY_TOTALS_SHORT, "only-totals-short", FLAG,
     "LOST records announce all that they can, and neither they nor the totals too much");

static bool only_totals_are_short(const struct accounting *accounting, u64 missing)
{
	u64 announced = add_capped(accounting->ring_lost, accounting->further_lost);

	if (!accounting->has_absence)
		return missing <= announced;
	/* Without closing stamps, nothing follows a ring's last loss to announce it. */
	return (ending__was_abrupt(accounting->evidence) ? accounting->overtaken : missing) <=
		       announced &&
	       announced <= accounting__ceiling(accounting, false) &&
	       accounting->total_lost <= accounting__ceiling(accounting, true);
}

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);
	bool is_inherited = false;

	for (size_t i = 0; accounting && judge->summaries && i < judge->evidence->source.len; i++)
		is_inherited |= judge->summaries[i].attr.inherit &&
				judge->summaries[i].attr.read_format & PERF_FORMAT_GROUP;
	/* No task is born without a side-band record. */
	if (is_inherited && judge->evidence->witness.sideband)
		facts__flag(&judge->result->facts, FACT_GROUP_HAS_CHILDREN, true);
	vec_for_each(finding, &judge->result->findings) {
		if (accounting && stamps__found_loss(finding))
			facts__flag(
				&finding->facts, FACT_ONLY_TOTALS_SHORT,
				only_totals_are_short(accounting, facts__get_number(&finding->facts,
										    FACT_MISSING)));
	}
}
BUG_MEASURE(describe);
