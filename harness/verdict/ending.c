// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>
#include <sys/wait.h>

#include "base/proc/child.h"
#include "verdict/ending.h"

/* A recorder may raise the signal that stopped it again; a shell around it makes that 128 + N. */
static bool died_of(const struct ending *ending, int signal)
{
	return signal &&
	       (WIFSIGNALED(ending->status) ? WTERMSIG(ending->status) :
					      WEXITSTATUS(ending->status) - 128) == signal;
}

bool ending__crashed(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return died_of(ending, SIGSEGV) || died_of(ending, SIGBUS) || died_of(ending, SIGABRT) ||
	       died_of(ending, SIGFPE) || died_of(ending, SIGILL);
}

bool ending__is_its_childs(const struct evidence *evidence)
{
	int own = evidence->ending.status, childs = evidence->ending.child_status;

	/* Either may have dumped core without the other. */
	return childs &&
	       (WIFSIGNALED(childs) ? died_of(&evidence->ending, WTERMSIG(childs)) : own == childs);
}

bool ending__hit_limit(const struct evidence *evidence)
{
	return died_of(&evidence->ending, SIGXFSZ) || died_of(&evidence->ending, SIGXCPU);
}

bool ending__is_clean(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	if (ending->passes_status_on)
		return ending__is_its_childs(evidence);
	return !ending->status || died_of(ending, ending->asked_signal) ||
	       (evidence->terms.launches && ending__is_its_childs(evidence)) ||
	       (evidence->terms.has_child && died_of(ending, SIGTERM));
}

bool ending__went_well(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return ending->was_ready && !ending->hung &&
	       (ending->asked || ending->goes_on || evidence->terms.may_quit) &&
	       ending__is_clean(evidence);
}

bool ending__failed(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	/* The signal that we sent takes the place of its exit status, so only its words tell. */
	if (ending__went_well(evidence) && !evidence->messages.error)
		return false;
	return ending->may_fail && !ending->hung && !ending__crashed(evidence) && ending->status &&
	       (evidence->messages.last_words ||
		(ending->is_misused && evidence->messages.last_lines) ||
		died_of(ending, ending->excused_signal));
}

bool ending__gave_up(const struct evidence *evidence)
{
	return (evidence->ending.may_fail && evidence->messages.error) || ending__failed(evidence);
}

bool ending__left_output(const struct evidence *evidence)
{
	/* One that could not start its workload can have been seen to wait for it. */
	bool had_work = !evidence->ledger || ledger__total(evidence->ledger);

	return ending__went_well(evidence) ||
	       (evidence->ending.was_ready && had_work && ending__failed(evidence));
}

bool ending__was_abrupt(const struct evidence *evidence)
{
	return evidence->ending.asked && !evidence->course.closed;
}

/* Ends a finding's message with the recorder's own words, which need not sound like an error. */
static struct finding *find_with_words(const struct messages *said, struct result *result,
				       const struct kind *kind, const char *what,
				       const char *if_silent)
{
	struct finding *finding =
		said->last_words ? result__find(result, kind, "%s: %s", what, said->last_words) :
		said->last_lines ? result__find(result, kind, "%s; its last lines: %s", what,
						said->last_lines) :
				   result__find(result, kind, "%s%s", what, if_silent);

	if (said->last_words && said->last_lines && !streq(said->last_words, said->last_lines))
		result__note(result, "the recorder's last lines: %s", said->last_lines);
	facts__text(&finding->facts, FACT_SAID, said->last_words ?: "nothing");
	return finding;
}

static void report_exit(const struct evidence *evidence, struct result *result)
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
	if (WIFEXITED(ending->status))
		facts__number(&finding->facts, FACT_EXIT_CODE, (u64)WEXITSTATUS(ending->status));
	else
		facts__text(&finding->facts, FACT_SIGNAL, sigabbrev_np(WTERMSIG(ending->status)));
	facts__flag(&finding->facts, FACT_WAS_READY, ending->was_ready);
}

static void report_heap(const struct evidence *evidence, struct result *result)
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
}

struct finding *ending__report(const struct evidence *evidence, struct result *result)
{
	if (evidence->messages.heap)
		report_heap(evidence, result);
	else if (evidence->ending.hung)
		report_hang(evidence, result);
	else
		report_exit(evidence, result);
	return &result->findings.at[result->findings.len - 1];
}

/* perf's own limit on reading one process's maps, unless an option sets another. */
#define MAPS_TIMEOUT_SECONDS 0.5

bool ending__maps_timed_out(const struct evidence *evidence)
{
	return evidence->messages.maps_timed_out &&
	       evidence->ending.seconds_to_start >= MAPS_TIMEOUT_SECONDS &&
	       !(evidence->subject.uses && strstr(evidence->subject.uses, "proc-map-timeout"));
}
