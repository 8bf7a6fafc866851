// SPDX-License-Identifier: GPL-2.0-only
/* crash, hang, abort, spin and heap; and parse-error where the recorder itself complains. */
#include <sys/wait.h>

#include "base/proc/child.h"
#include "oracles/health/health.h"
#include "oracles/stamps/checker.h"
#include "verdict/ending.h"

/* Ends a finding's message with the recorder's own words, which need not sound like an error. */
static struct finding *find_with_words(const struct messages *said, struct result *result,
				       enum kind kind, const char *what, const char *if_silent)
{
	struct finding *finding =
		said->last_words ? result__find(result, kind, "%s: %s", what, said->last_words) :
		said->last_lines ? result__find(result, kind, "%s; its last lines: %s", what,
						said->last_lines) :
				   result__find(result, kind, "%s%s", what, if_silent);

	if (said->last_words && said->last_lines && !streq(said->last_words, said->last_lines))
		result__note(result, "the recorder's last lines: %s", said->last_lines);
	facts__text(&finding->facts, FACT_SAID, said->last_words ? said->last_words : "nothing");
	return finding;
}

void health__report_ending(const struct evidence *evidence, struct result *result)
{
	const struct ending *ending = &evidence->ending;
	char *status __free = child__describe(ending->status);
	char *what __free = xasprintf("the recorder ended with %s %s", status,
				      !ending->was_ready ? "before it was ready" :
				      ending->asked	 ? "when it was told to stop" :
							   "while it should have been recording");
	struct finding *finding;

	if (ending->passes_status_on) {
		char *due __free = child__describe(ending->child_status);

		text__append(&what, " by the end of its program, with %s", due);
	}
	if (!evidence->messages.last_words && evidence->terms.silent_exit_means &&
	    ending->was_ready && !ending->asked && WIFEXITED(ending->status))
		text__append(&what, " (%s)", evidence->terms.silent_exit_means);
	finding = find_with_words(&evidence->messages, result,
				  ending__crashed(evidence) ? KIND_CRASH : KIND_ABORT, what,
				  ", and gave no reason");
	facts__text(&finding->facts, FACT_STATUS, status);
	if (WIFEXITED(ending->status))
		facts__number(&finding->facts, FACT_EXIT_CODE, (u64)WEXITSTATUS(ending->status));
	else
		facts__text(&finding->facts, FACT_SIGNAL, sigabbrev_np(WTERMSIG(ending->status)));
	facts__flag(&finding->facts, FACT_WAS_READY, ending->was_ready);
}

void health__report_heap(const struct evidence *evidence, struct result *result)
{
	struct finding *finding = result__find(
		result, KIND_HEAP, "the recorder damaged its heap: %s", evidence->messages.heap);

	facts__text(&finding->facts, FACT_SAID, evidence->messages.heap);
	facts__flag(&finding->facts, FACT_TASKS_ENDED, evidence->course.tasks_ended);
}

static void report_hang(const struct evidence *evidence, struct result *result)
{
	char *what __free = xasprintf("the recorder did not %s", evidence->ending.hung);
	struct finding *finding = find_with_words(&evidence->messages, result, KIND_HANG, what, "");

	facts__text(&finding->facts, FACT_AWAITED, evidence->ending.hung);
	facts__flag(&finding->facts, FACT_WAS_READY, evidence->ending.was_ready);
	facts__flag(&finding->facts, FACT_SPINNING, evidence->ending.spun > 0);
	facts__flag(&finding->facts, FACT_SOME_THREADS_EXITED, evidence->course.threads_exited);
}

/* A frequency that was within the kernel's limit when the recorder chose it is refused later. */
static bool was_overtaken(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return !ending->was_ready && !ending__went_well(evidence) && !ending__crashed(evidence) &&
	       evidence->kernel.sample_rate &&
	       evidence->kernel.sample_rate < evidence->host.sample_rate;
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct messages *said = &evidence->messages;
	struct finding *finding;

	if (!evidence->ending.command)
		return;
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
	if (said->heap) {
		health__report_heap(evidence, result);
	} else if (evidence->ending.hung) {
		report_hang(evidence, result);
	} else if (ending__failed(evidence)) {
		result__note(result, "the recorder stopped with an error, as the fault allows");
	} else if (was_overtaken(evidence)) {
		result__conclude(result, VERDICT_SKIP,
				 "the kernel lowered perf_event_max_sample_rate to %" PRIu64
				 " while the recorder was starting; run it again",
				 evidence->kernel.sample_rate);
	} else if (!ending__went_well(evidence)) {
		health__report_ending(evidence, result);
	} else if (said->error && !said->parse) {
		finding = result__find(result, KIND_ABORT,
				       "the recorder ended as if all were well, but said: %s",
				       said->error);
		facts__text(&finding->facts, FACT_SAID, said->error);
	} else if (said->last_words && !said->parse) {
		result__note(result, "the recorder said: %s", said->last_words);
	}
}

static const struct checker health = { .finish = finish };
REGISTER(checker, health);
