// SPDX-License-Identifier: GPL-2.0-only
/* How the processes of a watched command ended, and whose doing that was. */
#include "oracles/tap/account.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/proc/child.h"
#include "verdict/ending.h"

static void note_endings(const struct evidence *evidence, struct result *result)
{
	const struct launch *launch = evidence__one(evidence, launch);
	char *program __free = child__describe(evidence->ending.child_status);
	char *command __free = child__describe(launch->status);
	bool has_program = launch->child_ended || evidence->ending.child_status;

	if (has_program)
		result__note(result, "the program ended with %s", program);
	if (!has_program || launch->status != evidence->ending.status)
		result__note(result, "the command ended with %s", command);
}

static void blame_command(const char *why, struct result *result)
{
	result__conclude(result, VERDICT_BROKEN, "%s", why);
	facts__flag(&result->facts, FACT_BAD_COMMAND, true);
}

/* A known bug may explain the finding, but the recording has still not been judged. */
static void report_failure(const struct evidence *evidence, struct result *result)
{
	ending__report(evidence, result);
	result__conclude(result, VERDICT_SKIP, "the recorder failed, so no recording was compared");
	result->judged = true;
}

/* It is the machine's lack only if we saw the kernel refuse a ring of the size that was due. */
static void check_refused_ring(const struct evidence *evidence, struct result *result)
{
	const struct launch *launch = evidence__one(evidence, launch);
	u64 most = evidence->terms.ring_bytes;
	bool too_large = most && launch->refused_bytes > most;

	result__note(result, "the kernel refused a ring of %luK: %s", launch->refused_bytes >> 10,
		     strerror(launch->map_error));
	if (!too_large && (launch->map_error == EPERM || launch->map_error == ENOMEM)) {
		result__conclude(
			result, VERDICT_SKIP,
			"there is no memory to lock for its rings; use smaller ones, or raise 'ulimit -l'");
		return;
	}
	if (too_large)
		result__note(result, "the command line calls for at most %luK", most >> 10);
	report_failure(evidence, result);
}

/* Only a perf is known to owe a ring. */
static void check_without_ring(const struct evidence *evidence, struct result *result)
{
	const struct launch *launch = evidence__one(evidence, launch);
	const struct messages *said = &evidence->messages;
	const char *words = said->refusal ?: said->last_words ?: said->last_lines;
	int status = evidence->ending.status;
	bool gave_up = launch->is_perf && WIFEXITED(status) && status;

	if (gave_up && launch->events_lack && !said->refusal)
		result__conclude(result, VERDICT_SKIP, "%s", launch->events_lack);
	/* The kernel refused it no ring, whatever it says. */
	else if (gave_up &&
		 (!words || said->cannot_lock || (said->error && strstr(said->error, "to mmap"))))
		report_failure(evidence, result);
	else if (gave_up || said->refusal)
		blame_command(text__keepf("the recorder refuses the command line: %s", words),
			      result);
	else
		result__conclude(
			result, VERDICT_SKIP,
			"the command mapped no perf ring, so there was nothing to judge%s%s",
			status && words ? "; it said: " : "", status && words ? words : "");
}

static bool has_written(const struct evidence *evidence)
{
	vec_for_each(ring, evidence__all(evidence, ring)) {
		if (ring->head)
			return true;
	}
	return false;
}

/* On a machine that we know nothing of, an error that is clearly reported can have a good cause. */
static void conclude_on_error(const struct evidence *evidence, struct result *result)
{
	char *status __free = child__describe(evidence->ending.status);

	result__conclude(result, VERDICT_BROKEN,
			 "the recorder gave up with %s, so its recording was not judged: %s",
			 status, evidence->messages.last_words);
	if (!has_written(evidence))
		facts__flag(&result->facts, FACT_BAD_COMMAND, true);
}

static bool check_with_ring(const struct evidence *evidence, struct result *result)
{
	int status = evidence->ending.status;
	char *how __free = child__describe(status);

	if (!status || ending__is_its_childs(evidence) ||
	    (WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM)))
		return true;
	if (WIFSIGNALED(status)) {
		result__conclude(result, VERDICT_SKIP,
				 "the recorder was killed by %s, and so could not finish", how);
	} else if (!evidence->terms.copies_rings) {
		result__note(result, "the recorder ended with %s", how);
		return true;
	} else if (evidence->messages.last_words) {
		conclude_on_error(evidence, result);
	} else {
		report_failure(evidence, result);
	}
	return false;
}

/* An untraced perf dies of its program's signal just as of its own. */
static bool has_crashed(const struct evidence *evidence)
{
	bool was_traced = evidence->ending.was_ready || evidence__one(evidence, launch)->is_perf ||
			  !evidence__one(evidence, tapping)->lack;

	return was_traced && ending__crashed(evidence) && !ending__is_its_childs(evidence) &&
	       (WIFSIGNALED(evidence->ending.status) || !evidence->ending.was_ready);
}

bool watched_ending__check(const struct evidence *evidence, struct result *result)
{
	const struct launch *launch = evidence__one(evidence, launch);

	if (!launch->exec_error)
		note_endings(evidence, result);
	if (has_crashed(evidence))
		report_failure(evidence, result);
	else if (launch->exec_error)
		blame_command(text__keepf("the program to be recorded cannot be run: %s",
					  strerror(launch->exec_error)),
			      result);
	else if (launch->refused_bytes && evidence->ending.status &&
		 !ending__is_its_childs(evidence))
		check_refused_ring(evidence, result);
	else if (!evidence->ending.was_ready)
		check_without_ring(evidence, result);
	else
		return check_with_ring(evidence, result);
	return false;
}

void watched_ending__check_others(const struct evidence *evidence, struct result *result)
{
	vec_for_each(other, evidence__all(evidence, other_recorder)) {
		const struct evidence its = { .ending = { .status = other->status,
							  .child_status = other->child_status } };
		const char *command = other->command ?: "";
		char *how __free = child__describe(other->status);

		if (WIFSIGNALED(other->status) && ending__crashed(&its) &&
		    !ending__is_its_childs(&its))
			result__find(result, KIND_CRASH, "a further recorder ended with %s: %s",
				     how, command);
		result__conclude(
			result, VERDICT_SKIP,
			"only the first recorder of a command is tapped; watch this one by itself: %s",
			command);
	}
}
