// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/watched.h"

#include "oracles/tap/account.h"
#include "oracles/tap/header.h"
#include "oracles/tap/watch/ending.h"

/* One that has begun no recording owes one all the same. */
static bool can_compare(const struct evidence *evidence)
{
	vec_for_each(source, &evidence->source) {
		if (source->path)
			return evidence->terms.copies_rings;
	}
	return evidence->terms.copies_rings && !evidence->source.len;
}

/* Those of a file that is damaged or overwritten have a finding already. */
static u64 records_in_lost_files(const struct tap_account *account)
{
	u64 records = 0;

	for (size_t i = 0; account->was_compared && i < account->evidence->source.len; i++) {
		const struct source *source = &account->evidence->source.at[i];

		if (!source->path && !source->overwritten)
			records += account->matching.files[i].unread_records;
	}
	return records;
}

static bool has_overflowed(const struct tap_account *account)
{
	for (size_t i = 0;
	     !account->evidence->tapping.counted_loss && i < account->evidence->ring.len; i++) {
		if (account->surveys[i].overflowed)
			return true;
	}
	return tap_account__dropped(account);
}

/* NULL if all that the kernel wrote or dropped was accounted for. */
static const char *find_unjudged(const struct tap_account *account)
{
	const struct evidence *evidence = account->evidence;

	if (evidence->terms.copies_rings && !account->was_compared)
		return "the recording is gone, or went to a device, so it could not be compared";
	if (!account->due)
		return "the reader owed nothing from its rings, so there was nothing to judge";
	if (records_in_lost_files(account))
		return "some files of the recording are gone, so they could not be compared";
	if (!account->was_compared && has_overflowed(account))
		return "a ring overflowed, and we cannot read this reader's output to see whether it admits the loss; a description can";
	if (!account->was_compared || account->copied_due == account->due)
		return NULL;
	return evidence->tapping.out_of_room ?
		       "part of the recording was not compared, for lack of space; set TMPDIR to a larger disk" :
		       "part of the recording was not compared, since the kernel wrote over it before the tap got there; use a larger ring";
}

static void check_tap(const struct tap_account *account, struct result *result)
{
	const char *unjudged = find_unjudged(account);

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
	result->judged = true;
	if (unjudged)
		result__conclude(result, VERDICT_SKIP, "%s", unjudged);
	else if (account->evidence->terms.must_overflow && !tap_account__dropped(account))
		result__conclude(
			result, VERDICT_BROKEN,
			"no ring overflowed in the stall, so loss was not tested; use a longer run or a smaller ring");
}

/* The tapped recorder's sources come first. */
static void judge_by_tap(const struct evidence *whole, struct result *result)
{
	struct evidence evidence = *whole;
	struct tap_account account;

	while (evidence.source.len && evidence.source.at[evidence.source.len - 1].untapped)
		evidence.source.len--;
	tap_account__open(&account, &evidence, can_compare(&evidence));
	if (account.damaged)
		result__conclude(result, VERDICT_BROKEN, "the tap's copy of a ring is damaged");
	else
		check_tap(&account, result);
	tap_account__close(&account);
}

void watched__judge(const struct evidence *evidence, struct result *result)
{
	const char *lack = evidence->tapping.lack;
	bool finished, verified = false;

	if (lack)
		result__conclude(result, VERDICT_SKIP, "the rings were not judged: %s", lack);
	finished = watched_ending__check(evidence, result);
	if (finished && !lack)
		judge_by_tap(evidence, result);
	vec_for_each(source, &evidence->source) {
		if (source->path && (source->untapped || (finished && lack))) {
			watched_file__verify(evidence, source, result);
			verified = true;
		}
		if (source->path && !source->untapped && finished)
			watched_file__check_header(evidence, source, result);
	}
	if (lack && !verified)
		result__note(result,
			     "no finished file that we can read was found, so none was verified");
	watched_ending__check_others(evidence, result);
}
