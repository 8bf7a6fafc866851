// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/account.h"

#include "base/file.h"

KIND(BAD_TAIL, "bad-tail", "the tap saw a ring's tail beyond its head, or inside a record",
     BLAME_RECORDER);

void tap_account__open(struct tap_account *account, const struct judge *judge, bool compare)
{
	const struct evidence *evidence = judge->evidence;
	size_t rings = evidence__all(evidence, ring)->len;

	*account = (struct tap_account){ evidence, judge, evidence__one(evidence, tapping),
					 xcalloc(rings + 1, sizeof(*account->surveys)), rings };
	for (size_t i = 0; i < rings; i++) {
		struct ring_survey *survey = &account->surveys[i];

		ring_survey__make(survey, evidence, i);
		if (!survey->judged)
			continue;
		account->rings++;
		account->written += survey->ring->head;
		account->due += survey->due;
		account->taken += MIN(survey->ring->tail, survey->ring->head);
		account->copied += survey->copied;
		account->copied_due += survey->copied_due;
		account->records_due += survey->records_due;
		account->announced = add_capped(account->announced, survey->lost);
		account->damaged |= survey->damaged;
	}
	account->was_compared = compare && !account->damaged;
	if (!account->was_compared)
		return;
	/* It has two open for each ring. */
	file__allow_many();
	matching__begin(&account->matching, evidence, account->surveys);
}

void tap_account__close(struct tap_account *account)
{
	for (size_t i = 0; i < account->nr_surveys; i++)
		ring_survey__free(&account->surveys[i]);
	free(account->surveys);
	free(account->matching.unread_records);
}

bool tap_account__cannot_read(const struct tap_account *account, size_t source)
{
	const struct source *own = &account->evidence->source.at[source];

	return tap__is_own(own) && (!own->path || account->judge->summaries[source].unreadable);
}

u64 tap_account__admitted(const struct tap_account *account)
{
	return MAX(account->matching.ring_lost, account->matching.total_lost);
}

u64 tap_account__dropped(const struct tap_account *account)
{
	const struct tapping *tapping = account->tapping;
	u64 announced = account->was_compared ? account->matching.ring_lost : 0;

	if (!tapping->counted_loss)
		return MAX(account->announced, announced);
	if (!account->was_compared)
		return tapping->lost;
	/* The recorder read the counts between our two readings. */
	return MIN(MAX(tapping->lost_owed, tap_account__admitted(account)), tapping->lost);
}

void tap__check_tails(const struct tap_account *account, struct result *result)
{
	for (size_t i = 0; i < account->nr_surveys; i++) {
		const struct ring_survey *survey = &account->surveys[i];

		if (!survey->bad_tails)
			continue;
		result__find(result, KIND_BAD_TAIL,
			     "times that the tail of %s was out of place: %lu; the first: %s",
			     ring_survey__name(account->evidence, i), survey->bad_tails,
			     survey->first_bad_tail);
		return;
	}
}

void tap__check_unread(const struct tap_account *account, struct result *result)
{
	u64 unread = account->due - account->taken;
	struct finding *finding;

	/* Of a recording, it is what that holds that counts. */
	if (account->was_compared || !unread)
		return;
	finding = result__find(
		result, KIND_SILENT_LOSS,
		"%lu bytes were in the rings when the recorder was asked to stop, or its child ended, and it left them unread",
		unread);
	facts__number(&finding->facts, FACT_UNACCOUNTED_BYTES, unread);
}

static void describe_absence(const struct tap_account *account, const struct lot *absent,
			     struct facts *facts)
{
	const struct matching *matching = &account->matching;
	u64 straddling = absent->records ? absent->bytes / absent->records * matching->writers : 0;

	facts__flag(facts, FACT_COMPRESSED, matching->compressed);
	facts__number(facts, FACT_WRITERS, matching->writers);
	facts__number(facts, FACT_UNACCOUNTED, absent->records);
	facts__number(facts, FACT_UNACCOUNTED_BYTES, excess(absent->bytes, straddling));
}

void tap__check_files(const struct tap_account *account, struct result *result)
{
	const struct evidence *evidence = account->evidence;
	const u64 *unread = account->matching.unread_records;
	u64 overwritten = 0, gone_with_them = 0, most = 0;
	struct finding *finding;

	for (size_t i = 0; i < evidence->source.len; i++) {
		overwritten += evidence->source.at[i].overwritten;
		gone_with_them += evidence->source.at[i].overwritten ? unread[i] : 0;
		most = MAX(most, unread[i]);
	}
	vec_for_each(damage, &result->findings) {
		if (!facts__find(&damage->facts, FACT_DAMAGE))
			continue;
		describe_absence(account, &account->matching.unread, &damage->facts);
		facts__number(&damage->facts, FACT_FILE_EVENTS, most);
	}
	if (!gone_with_them)
		return;
	finding = result__find(
		result, KIND_SILENT_LOSS,
		"records gone with no count: %lu, in %lu files that the next of the series has taken the name of",
		gone_with_them, overwritten);
	facts__number(&finding->facts, FACT_UNEXPLAINED, gone_with_them);
	facts__number(&finding->facts, FACT_FILE_EVENTS, most);
	facts__flag(&finding->facts, FACT_SEEN_BY_TAP, true);
	result->unexplained += gone_with_them;
}

/* Bytes that were never copied. A recording must have those that were due, and may have all. */
struct gaps {
	u64 least, most;
};

static struct gaps find_gaps(const struct tap_account *account)
{
	const struct evidence *evidence = account->evidence;
	struct gaps gaps = { account->due - account->copied_due,
			     account->written - (account->tapping->timed ? account->copied :
									   account->copied_due) };

	/* Some lay in the files that were not read. */
	for (size_t i = 0; i < evidence->source.len; i++) {
		if (tap_account__cannot_read(account, i))
			gaps.least = 0;
	}
	/* With no time, one of the kernel's records can look like one that was made up. */
	if (!account->tapping->timed)
		gaps.least = excess(gaps.least, account->matching.made_up.bytes);
	return gaps;
}

/*
 * Records without times can be equal, and one can then be matched in another's place, which leaves
 * a stray and a missing one that are equal too. Beside gaps, only their sizes can be added up.
 */
static bool balances(const struct tap_account *account, const struct gaps *gaps)
{
	const struct matching *matching = &account->matching;
	const struct lot *missing = &matching->missing;
	u64 unmatched = matching->strays.bytes + matching->repeated.bytes;

	if (missing->records && account->tapping->timed)
		return false;
	if (missing->records && account->due == account->copied_due)
		return matching->strays.sum + matching->repeated.sum == missing->sum;
	return missing->bytes + gaps->least <= unmatched &&
	       unmatched <= missing->bytes + gaps->most;
}

static void report_absence(const struct tap_account *account, u64 bytes, struct result *result)
{
	const struct matching *matching = &account->matching;
	struct lot absent = { matching->missing.records, bytes };
	char *which __free =
		absent.records ?
			xasprintf(
				"Of the records that the tap copied, %lu are missing; the first: %s",
				absent.records, matching->missing.first) :
			xstrdup("They lay where the tap could only count");
	struct finding *finding = result__find(
		result, KIND_SILENT_LOSS,
		"%lu bytes that the kernel wrote to the rings are not in the recording. %s", bytes,
		which);

	describe_absence(account, &absent, &finding->facts);
	facts__flag(&finding->facts, FACT_ONLY_THE_END, matching->only_the_end);
	facts__number(&finding->facts, FACT_MISSING, absent.records);
	result->unexplained += absent.records;
}

static void report_strays(const struct tap_account *account, const struct gaps *gaps,
			  struct result *result)
{
	const struct matching *matching = &account->matching;
	const struct lot *strays = &matching->strays, *missing = &matching->missing;

	if (account->due == account->copied_due)
		result__find(
			result, KIND_CORRUPT,
			"records in the recording that the kernel did not write so: %lu; the first: %s",
			strays->records, strays->first);
	else if (missing->records)
		result__find(
			result, KIND_CORRUPT,
			"records of the rings in whose place the recording has others: %lu; the first: %s",
			missing->records, missing->first);
	else
		result__find(
			result, KIND_CORRUPT,
			"the recording holds %lu bytes more of the kernel's kinds of record than the kernel wrote",
			strays->bytes - gaps->most);
}

/*
 * A recorder reads a ring's head twice with no system call in between, so it can take again only
 * what the kernel wrote while it made none.
 */
static bool is_reread(const struct tap_account *account)
{
	const struct tapping *tapping = account->tapping;

	return account->matching.reread &&
	       (!tapping->saw_every_call ||
		account->matching.repeated.bytes <= tapping->between_calls);
}

void tap__check_records(const struct tap_account *account, struct result *result)
{
	const struct matching *matching = &account->matching;
	const struct lot *repeated = &matching->repeated, *strays = &matching->strays;
	const struct gaps gaps = find_gaps(account);
	u64 absent = matching->missing.bytes + gaps.least;
	/* Without times, those that are equal by chance are among the repeats. */
	u64 present = strays->bytes + (account->tapping->timed ? 0 : repeated->bytes);
	size_t before = result->findings.len;
	struct finding *finding;

	if (matching->misordered.records)
		result__find(
			result, KIND_MISORDERED,
			"records that come after a later one of their ring: %lu; the first: %s",
			matching->misordered.records, matching->misordered.first);
	if (balances(account, &gaps))
		return;
	if (absent > present)
		report_absence(account, absent - present, result);
	if (repeated->records && (account->tapping->timed || present > absent)) {
		finding = result__find(result, KIND_DUPLICATE,
				       "records seen twice: %lu; the first: %s", repeated->records,
				       repeated->first);
		facts__text(&finding->facts, FACT_SHAPE, is_reread(account) ? "reread" : "other");
		facts__number(&finding->facts, FACT_EXCESS, repeated->records);
	}
	/* What came too late to be due is room for strays only if nothing is missing for them. */
	if (strays->bytes > (matching->missing.records && account->tapping->timed ?
				     account->due - account->copied_due :
				     gaps.most) ||
	    result->findings.len == before)
		report_strays(account, &gaps, result);
}

void tap__check_loss(const struct tap_account *account, struct result *result)
{
	const struct evidence *evidence = account->evidence;
	const struct matching *matching = &account->matching;
	const struct tapping *tapping = evidence__one(evidence, tapping);
	u64 least = MAX(tapping->lost_owed, MIN(matching->ring_lost, tapping->lost));
	size_t files = evidence->source.len;
	struct finding *finding;

	while (files && !tap__is_own(&evidence->source.at[files - 1]))
		files--;
	/* The totals are the last thing in the last file. */
	if (!tapping->counted_loss || !files || tap_account__cannot_read(account, files - 1))
		return;
	if (matching->total_lost < least) {
		finding = result__find(
			result, KIND_SILENT_LOSS,
			"the kernel dropped at least %lu records, but the totals at exit admit %lu",
			least, matching->total_lost);
		result->unexplained += least - matching->total_lost;
	} else if (matching->total_lost > tapping->lost) {
		finding = result__find(
			result, KIND_PHANTOM_LOSS,
			"the kernel dropped at most %lu records, but the totals at exit come to %lu",
			tapping->lost, matching->total_lost);
	} else {
		return;
	}
	facts__number(&finding->facts, FACT_MISSING, least);
	facts__number(&finding->facts, FACT_REPORTED, matching->total_lost);
	facts__number(&finding->facts, FACT_KERNEL_LOST, tapping->lost);
	facts__number(&finding->facts, FACT_STREAMS, tapping->threads);
	facts__flag(&finding->facts, FACT_THREAD_DROPPED, tapping->thread_dropped);
}
