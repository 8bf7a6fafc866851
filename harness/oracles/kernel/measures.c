// SPDX-License-Identifier: GPL-2.0-only
/* What an experiment got from the kernel must lie in its range. */
#include "oracles/kernel/lab.h"
#include "verdict/judge.h"

KIND(KERNEL_ABI, "kernel-abi", "what an experiment got from the kernel is outside its range",
     BLAME_KERNEL);
FACT(MEASURE, "measure", TEXT, "the name of what an experiment got");
FACT(GOT, "got", NUMBER, "its value");
FACT(OFF_BY, "off-by", NUMBER, "its distance from the range");
REGISTER_OBSERVATION(measure, .is_list = true, .required = "name what");

static u64 off_by(const struct measure *measure)
{
	return excess(measure->least, measure->got) + excess(measure->got, measure->most);
}

static void report(const struct measure *measure, struct result *result)
{
	struct finding *finding = result__find(
		result, KIND_KERNEL_ABI, "%s",
		violations__of_range(measure->what, measure->least, measure->got, measure->most));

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

	vec_for_each(measure, evidence__all(evidence, measure)) {
		if (off_by(measure))
			*vec_push(&off) = *measure;
	}
	vec_sort(&off, by_name_then_worst);
	for (size_t first = 0, end = 0; first < off.len; first = end) {
		while (end < off.len && streq(off.at[end].name, off.at[first].name))
			end++;
		report(&off.at[first], result);
		if (off_by(&off.at[end - 1]) != off_by(&off.at[first]))
			report(&off.at[end - 1], result);
	}
	free(off.at);
}

static bool begin(void *state, struct judge *judge)
{
	const char *experiment = scenario__value(&judge->evidence->scenario, "experiment");

	facts__text(&judge->result->facts, FACT_EXPERIMENT, experiment);
	return experiment && judge->evidence->finish.done;
}

static void judge_measures(void *state, struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;
	size_t measures = evidence__all(evidence, measure)->len;
	struct result *result = judge->result;

	result->judged = true;
	report_extremes(evidence, result);
	if (evidence->finish.reason)
		return;
	if (measures)
		result__note(result, "%zu measures were taken, on %lu events", measures,
			     evidence->kernel.events);
	else
		result__conclude(result, VERDICT_BROKEN, "the experiment measured nothing");
}

static const struct oracle kernel = {
	.name = "kernel",
	.summary = "experiments on the kernel's interface, with no recorder in between",
	.begin = begin,
	.judge = judge_measures,
};
REGISTER(oracle, kernel);
