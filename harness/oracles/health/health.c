// SPDX-License-Identifier: GPL-2.0-only
/* Whatever it records, a sound tool neither crashes, hangs, spins nor leaks. */
#include "oracles/health/health.h"

#include "verdict/ending.h"

KIND(SPIN, "spin", "it burned CPU with nothing to read, and never slept");
KIND(KERNEL_WARNING, "kernel-warning",
     "the kernel logged a warning or an oops; outside a guest, only one with a perf function in its trace",
     BLAME_KERNEL);
FACT(SPINNING, "spinning", FLAG, "it burned CPU while it hung");
FACT(SOME_THREADS_EXITED, "some-threads-exited", FLAG, "of the workload, while the rest went on");

/* A frequency that was within the kernel's limit when the recorder chose it is refused later. */
static bool was_overtaken(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return !ending->was_ready && !ending__went_well(evidence) && !ending__crashed(evidence) &&
	       evidence->kernel.sample_rate &&
	       evidence->kernel.sample_rate < evidence->host.sample_rate;
}

static void check_ending(const struct evidence *evidence, struct result *result)
{
	const struct messages *said = &evidence->messages;
	struct finding *finding;

	if (said->parse) {
		finding = result__find(
			result, KIND_PARSE_ERROR,
			"the recorder could not parse what it took from the ring: %s", said->parse);
		facts__text(&finding->facts, FACT_READER, "recorder");
	}
	if (evidence->ending.spun > 0) {
		finding = result__find(
			result, KIND_SPIN,
			"the recorder burned %.2f s of CPU with nothing to read, and never slept",
			evidence->ending.spun);
		facts__flag(&finding->facts, FACT_SOME_THREADS_EXITED,
			    evidence->course.threads_exited);
	}
	if (said->heap) { /* NOLINT(bugprone-branch-clone): no fault excuses it, so it comes first
			   */
		ending__report(evidence, result);
	} else if (evidence->ending.hung) {
		finding = ending__report(evidence, result);
		facts__flag(&finding->facts, FACT_SPINNING, evidence->ending.spun > 0);
		facts__flag(&finding->facts, FACT_SOME_THREADS_EXITED,
			    evidence->course.threads_exited);
	} else if (ending__failed(evidence)) {
		result__note(result, "the recorder stopped with an error, as the fault allows");
	} else if (was_overtaken(evidence)) {
		result__conclude(
			result, VERDICT_SKIP,
			"the kernel lowered perf_event_max_sample_rate to %lu while the recorder was starting; run it again",
			evidence->kernel.sample_rate);
	} else if (!ending__went_well(evidence)) {
		ending__report(evidence, result);
	} else if (said->error && !said->parse) {
		finding = result__find(result, KIND_ABORT,
				       "the recorder ended as if all were well, but said: %s",
				       said->error);
		facts__text(&finding->facts, FACT_SAID, said->error);
	} else if (said->last_words && !said->parse) {
		result__note(result, "the recorder said: %s", said->last_words);
	}
}

/*
 * Lockups and RCU stalls are left out: a starved virtual CPU causes them in a sound kernel, and a
 * real one shows as a hang.
 */
static void check_kernel_log(const struct evidence *evidence, struct result *result)
{
	char *warning __free = text__grep(evidence->kernel.log,
					  "WARNING: |BUG: ([^s]|s[^o])|kernel BUG at|Oops|UBSAN: |"
					  "general protection fault[,:] ");

	/* On a shared machine, a warning with no perf function in its trace is not our doing. */
	if (warning && (evidence->host.is_guest || strstr(evidence->kernel.log, " perf_")))
		result__find(result, KIND_KERNEL_WARNING, "the kernel logged: %s", warning);
}

static bool begin(void *state, struct judge *judge)
{
	return judge->evidence->ledger || judge->evidence->finish.done;
}

static void judge_health(void *state, struct judge *judge)
{
	if (judge->evidence->ledger && judge->evidence->ending.command) {
		check_ending(judge->evidence, judge->result);
		leaks__check(judge->evidence, judge->result);
	}
	check_kernel_log(judge->evidence, judge->result);
}

static const struct oracle health = {
	.name = "health",
	.summary = "how the tool ends, what it holds on to, and the kernel's log",
	.begin = begin,
	.judge = judge_health,
};
REGISTER(oracle, health);
