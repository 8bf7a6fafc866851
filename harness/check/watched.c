// SPDX-License-Identifier: GPL-2.0-only
#include "check/watched.h"

#include <signal.h>
#include <sys/wait.h>

#include "check/checker.h"
#include "check/ending.h"
#include "check/health.h"
#include "check/tap.h"
#include "proc/child.h"

static void conclude_without_ring(const struct evidence *evidence, struct result *result)
{
	char *status __free = child__describe(evidence->ending.status);
	const struct messages *said = &evidence->messages;
	const char *words = evidence->ending.status ? said->last_words : NULL;

	if (said->refusal) {
		result__conclude(result, VERDICT_BROKEN,
				 "the recorder refuses the command line: %s", said->refusal);
		facts__flag(&result->facts, FACT_BAD_COMMAND, true);
		return;
	}
	result__conclude(
		result, VERDICT_SKIP,
		"the command mapped no perf ring, so there was nothing to judge; it ended with %s%s%s",
		status, words ? ": " : "", words ? words : "");
}

static bool has_written(const struct evidence *evidence)
{
	vec_for_each(ring, &evidence->ring) {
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

/* Returns whether it came to an end of its own, at which it owed its rings. */
static bool check_ending(const struct evidence *evidence, struct result *result)
{
	int status = evidence->ending.status;
	char *how __free = child__describe(status);

	if (!status || ending__is_its_childs(evidence) ||
	    (WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM)))
		return true;
	if (WIFSIGNALED(status) && !ending__crashed(evidence)) {
		result__conclude(result, VERDICT_SKIP,
				 "the recorder was killed by %s, and so could not finish", how);
	} else if (WIFEXITED(status) && !evidence->terms.copies_rings) {
		result__note(result, "the reader ended with %s", how);
		return true;
	} else if (WIFEXITED(status) && evidence->messages.last_words) {
		conclude_on_error(evidence, result);
	} else if (evidence->messages.heap) {
		health__report_heap(evidence, result);
	} else {
		health__report_ending(evidence, result);
		facts__text(&result->findings.at[0].facts, FACT_PAYLOAD, "random");
	}
	return false;
}

static bool has_recording(const struct evidence *evidence)
{
	vec_for_each(source, &evidence->source) {
		if (source->path)
			return true;
	}
	return false;
}

static void check_tap(const struct tap_account *account, struct result *result)
{
	const struct evidence *evidence = account->evidence;

	tap__check_tails(account, result);
	tap__check_unread(account, result);
	if (account->was_compared) {
		tap__check_files(account, result);
		tap__check_records(account, result);
		tap__check_loss(account, result);
	}
	vec_for_each(finding, &result->findings)
		facts__flag(&finding->facts, FACT_SEEN_BY_TAP, true);
	tap__add_facts(account, result->findings.len, result);
	tap__sum_up(account, result);
	if (result->findings.len)
		return;
	if (evidence->terms.copies_rings && !account->was_compared)
		result__conclude(
			result, VERDICT_SKIP,
			"the recording is gone, or went to a device, so it could not be compared");
	else if (!account->due)
		result__conclude(
			result, VERDICT_SKIP,
			"the reader owed nothing from its rings, so there was nothing to judge");
	else if (evidence->terms.must_overflow && !tap_account__dropped(account))
		result__conclude(
			result, VERDICT_BROKEN,
			"no ring overflowed in the stall, so loss was not tested; use a longer run or a smaller ring");
}

void watched__judge(const struct evidence *evidence, struct result *result)
{
	struct tap_account account;

	if (evidence->tapping.lack) {
		result__conclude(result, VERDICT_SKIP, "%s", evidence->tapping.lack);
		return;
	}
	if (!evidence->ring.len) {
		conclude_without_ring(evidence, result);
		return;
	}
	if (!check_ending(evidence, result))
		return;
	tap_account__open(&account, evidence,
			  evidence->terms.copies_rings && has_recording(evidence));
	if (account.damaged)
		result__conclude(result, VERDICT_BROKEN, "the tap's copy of a ring is damaged");
	else
		check_tap(&account, result);
	tap_account__close(&account);
}
