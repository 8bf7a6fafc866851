// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/kernel/measures.h"
#include "oracles/health/kernel_log.h"
#include "oracles/stamps/checker.h"

static u64 off_by(const struct measure *measure)
{
	return excess(measure->least, measure->got) + excess(measure->got, measure->most);
}

static char *describe_range(const struct measure *measure)
{
	if (measure->least == measure->most)
		return xasprintf("%" PRIu64, measure->least);
	if (measure->most == UNBOUNDED)
		return xasprintf("at least %" PRIu64, measure->least);
	return xasprintf("%" PRIu64 " to %" PRIu64, measure->least, measure->most);
}

static void report(const struct measure *measure, struct result *result)
{
	char *range __free = describe_range(measure);
	struct finding *finding =
		result__find(result, KIND_KERNEL_ABI, "%s: %" PRIu64 ", where there must be %s",
			     measure->what, measure->got, range);

	facts__text(&finding->facts, FACT_MEASURE, measure->name);
	facts__number(&finding->facts, FACT_GOT, measure->got);
	facts__number(&finding->facts, FACT_OFF_BY, off_by(measure));
}

static int by_name_then_worst(const void *a, const void *b)
{
	int names = strcmp(((const struct measure *)a)->name, ((const struct measure *)b)->name);

	return names ? names : (off_by(a) < off_by(b)) - (off_by(a) > off_by(b));
}

/*
 * Of those that share a name, the one that is furthest off is shown, and the one that is least so:
 * a known bug must explain both.
 */
static void report_extremes(const struct evidence *evidence, struct result *result)
{
	VEC(struct measure) off = {};

	vec_for_each(measure, &evidence->measure) {
		if (off_by(measure))
			*vec_push(&off) = *measure;
	}
	if (off.len)
		qsort(off.at, off.len, sizeof(*off.at), by_name_then_worst);
	for (size_t first = 0, end = 0; first < off.len; first = end) {
		while (end < off.len && streq(off.at[end].name, off.at[first].name))
			end++;
		report(&off.at[first], result);
		if (off_by(&off.at[end - 1]) != off_by(&off.at[first]))
			report(&off.at[end - 1], result);
	}
	free(off.at);
}

static void check_effects(void *state, const struct accounting *accounting, struct result *result)
{
	vec_for_each(effect, &accounting->evidence->effect) {
		char *range __free = describe_range(effect);

		if (off_by(effect))
			result__find_ignored(result, effect->name,
					     text__keepf("%s: %" PRIu64 ", where there must be %s",
							 effect->what, effect->got, range));
	}
}

static const struct checker effects = { .finish = check_effects };
REGISTER(checker, effects);

void measures__judge(const struct evidence *evidence, struct result *result)
{
	result->judged = true;
	report_extremes(evidence, result);
	kernel_log__judge(evidence, result);
	if (evidence->finish.reason)
		result__conclude(result, evidence->finish.verdict, "%s", evidence->finish.reason);
	else if (!evidence->measure.len)
		result__conclude(result, VERDICT_BROKEN, "the experiment measured nothing");
	else
		result__note(result, "%zu measures were taken, on %" PRIu64 " events",
			     evidence->measure.len, evidence->kernel.events);
}
