// SPDX-License-Identifier: GPL-2.0-only
/* A case that did not reach the path that it tests is broken, or skips. It never passes. */

#include "verdict/ending.h"
#include "verdict/judge.h"

/* The word of an overflow can be among what is missing, but only if a ring could overflow. */
static bool may_hide_overflow(const struct result *result)
{
	return (result__finding(result, KIND_SILENT_LOSS) ||
		facts__get_number(&result->facts, FACT_FILES_UNREAD)) &&
	       (result->emitted > facts__get_number(&result->facts, FACT_RING_EVENTS));
}

/* NULL if the run went the way that the scenario is about. */
static const char *find_missed_path(const struct evidence *evidence, const struct result *result)
{
	const struct terms *terms = &evidence->terms;

	if (!ending__went_well(evidence) || ending__failed(evidence) ||
	    (terms->may_quit && !evidence->ending.asked))
		return NULL;
	if (!result->emitted)
		return "no event was emitted while the recorder had to record";
	if (may_hide_overflow(result))
		return NULL;
	if (terms->must_overflow &&
	    result->reported_lost <= (evidence->ending.goes_on ? 0 : evidence->earlier.reported) &&
	    !(terms->overwrite && result->recorded < result->emitted))
		return "no ring overflowed, so loss was not tested; use more events or a smaller ring";
	return NULL;
}

/* The first type of record that the scenario says that the recording holds, and that it lacks. */
static const char *find_absent_type(const struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;
	struct strv types __strv = {};

	if (!judge->summaries)
		return NULL;
	strv__split(&types, evidence->scenario.holds);
	strv_for_each(type, &types) {
		u64 records = 0;

		for (size_t i = 0; i < evidence->source.len; i++)
			records += judge->summaries[i].records[perfdata__type_named(type)] +
				   judge->summaries[i].unreadable;
		if (!records)
			return text__keep(type);
	}
	return NULL;
}

void path__check(const struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;
	const char *absent = find_absent_type(judge), *missed = NULL;
	struct result *result = judge->result;

	if (result->reason)
		return;
	/* Had the kernel written any, the tap would have found them missing. */
	if (streq(absent, "SAMPLE") && judge->source.uses_pmu && evidence->terms.pmu_lack)
		result__conclude(result, VERDICT_SKIP, "%s", evidence->terms.pmu_lack);
	else if (absent)
		missed = text__keepf("the recording has no %s record, so those were not tested",
				     absent);
	else if (evidence->terms.must_fail && !result->findings.len && !ending__failed(evidence))
		result__conclude(result, VERDICT_SKIP, "the recorder never ran into the fault %s",
				 evidence->terms.must_fail);
	else
		missed = find_missed_path(evidence, result);
	if (!missed)
		return;
	result__conclude(result, VERDICT_BROKEN, "%s", missed);
	facts__flag(&result->facts, FACT_PATH_MISSED, true);
}
