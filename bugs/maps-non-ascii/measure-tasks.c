// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tasks/tasks.h"

FACT(ABSENT_NON_ASCII_MAPS, "absent-non-ascii-maps", NUMBER,
     "maps that are not described, and whose path is not ASCII");

static void describe(const struct judge *judge)
{
	const segment_list *due = evidence__all(judge->evidence, segment);
	const struct described *described = judge__state(judge, "tasks");
	u64 absent = 0;

	for (size_t i = 0; described && i < due->len; i++)
		absent += !described->segments[i].path &&
			  text__matches(due->at[i].path, "[^\001-\177]");
	vec_for_each(finding, &judge->result->findings) {
		if (facts__find(&finding->facts, FACT_MAPS))
			facts__number(&finding->facts, FACT_ABSENT_NON_ASCII_MAPS, absent);
	}
}
BUG_MEASURE(describe);
