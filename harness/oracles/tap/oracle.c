// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/oracle.h"

#include "oracles/tap/account.h"
#include "verdict/ending.h"

#define KIND(name) (1u << KIND_##name)

/* What stamps can show of a fault of this kind that lies between the rings and the recording. */
static u32 kinds_explained_by(enum kind kind)
{
	const u32 by_absence = KIND(SIDEBAND) | KIND(WRONG_TOTAL);

	if (kind == KIND_CORRUPT)
		return by_absence | KIND(CORRUPT) | KIND(SILENT_LOSS) | KIND(DUPLICATE) |
		       KIND(MISORDERED) | KIND(MISATTRIBUTED) | KIND(WRONG_SAMPLE);
	return 1u << kind | (kind == KIND_SILENT_LOSS ? by_absence : 0);
}

/* NULL if it can. Where a recorder has failed or a file is gone, other checkers have the word. */
static const char *find_obstacle(const struct evidence *evidence)
{
	u64 files = 0;

	if (evidence->tapping.lack || !evidence->ring.len)
		return evidence->tapping.lack ? evidence->tapping.lack :
						"its rings were not tapped";
	if (!evidence->terms.copies_rings)
		return "its output is no copy of its rings";
	if (!ending__went_well(evidence) || evidence->messages.error)
		return "the recorder stopped with an error";
	vec_for_each(source, &evidence->source)
		files += source->path && !source->is_copy;
	return !files || files < evidence->messages.files_finished ?
		       "a file of the recording is gone, as under the known bug switch-same-name" :
		       NULL;
}

bool tapped__can_compare(const struct evidence *evidence)
{
	return !find_obstacle(evidence);
}

static bool is_readable(const struct tap_account *account)
{
	for (size_t i = 0; i < account->evidence->source.len; i++) {
		if (account->matching.files[i].summary.unreadable)
			return false;
	}
	return true;
}

/* perf inject sorts what it copies, so only the original shows the shape of its repeats. */
static void lend_shape(const struct evidence *evidence, const struct result *tapped,
		       struct result *result)
{
	const struct finding *ours = result__finding(tapped, KIND_DUPLICATE);

	if (!ours || !evidence->scenario.inject)
		return;
	vec_for_each(theirs, &result->findings) {
		if (theirs->id == KIND_DUPLICATE &&
		    facts__get_number(&theirs->facts, FACT_EXCESS) <=
			    facts__get_number(&ours->facts, FACT_EXCESS))
			facts__revise(&theirs->facts, FACT_SHAPE,
				      facts__get_text(&ours->facts, FACT_SHAPE));
	}
}

/* Of two findings of one kind, that of the stamps says more. */
static void merge(struct result *tapped, struct result *result)
{
	size_t earlier = result->findings.len, left = 0;

	vec_for_each(ours, &tapped->findings) {
		bool is_new = true;

		for (size_t i = 0; i < earlier; i++) {
			struct finding *theirs = &result->findings.at[i];

			is_new &= theirs->id != ours->id;
			if (theirs->id < 32 && kinds_explained_by(ours->id) >> theirs->id & 1)
				facts__flag(&theirs->facts, FACT_SEEN_BY_TAP, true);
		}
		facts__flag(&ours->facts, FACT_SEEN_BY_TAP, true);
		if (is_new)
			*vec_push(&result->findings) = *ours;
		else
			tapped->findings.at[left++] = *ours;
	}
	tapped->findings.len = left;
	result->unexplained = result->unexplained ? result->unexplained : tapped->unexplained;
}

/* The bounds of known bugs have been worked out from stamps, which this recording never had. */
static void describe_damage(const struct tap_account *account, struct result *result)
{
	vec_for_each(finding, &result->findings) {
		if (!facts__find(&finding->facts, FACT_DAMAGE))
			continue;
		tap__describe_damage(account, finding);
		facts__number(&finding->facts, FACT_FILE_EVENTS, account->matching.unread.records);
	}
}

static void judge_account(const struct tap_account *account, bool has_stamps, struct result *result)
{
	bool compares = account->was_compared && is_readable(account);
	struct result tapped = {};

	tap__check_tails(account, &tapped);
	if (compares) {
		tap__check_records(account, &tapped);
		tap__check_loss(account, &tapped);
		tap__add_facts(account, tapped.findings.len, result);
	}
	lend_shape(account->evidence, &tapped, result);
	merge(&tapped, result);
	result__free(&tapped);
	if (has_stamps || !account->was_compared)
		return;
	result__note(result, "with no stamps to count, the recording was judged by its rings");
	describe_damage(account, result);
	tap__sum_up(account, result);
	if (!account->due && !result->findings.len)
		result__conclude(result, VERDICT_SKIP,
				 "the kernel wrote nothing to the rings; use more events");
	if (account->evidence->tapping.out_of_room)
		result__conclude(
			result, VERDICT_SKIP,
			"part of the recording was not compared, for lack of space; set TMPDIR to a larger disk");
}

void tapped__judge(const struct evidence *evidence, bool has_stamps, struct result *result)
{
	const char *obstacle = find_obstacle(evidence);
	struct tap_account account;

	if (obstacle && evidence->terms.no_stamps && !result->findings.len && !result->reason)
		result__conclude(
			result, VERDICT_SKIP,
			"the recording has no stamps, and cannot be compared with its rings: %s",
			obstacle);
	if (evidence->tapping.lack || !evidence->ring.len)
		return;
	tap_account__open(&account, evidence, !obstacle);
	if (account.damaged)
		result__conclude(result, VERDICT_BROKEN, "the tap's copy of a ring is damaged");
	else
		judge_account(&account, has_stamps, result);
	tap_account__close(&account);
}
