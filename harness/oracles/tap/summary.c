// SPDX-License-Identifier: GPL-2.0-only
/* What the tap saw, as facts and in words. It claims of each byte only what was done with it. */
#include "oracles/tap/account.h"

#define RINGS_NAMED 4

FACT(RINGS, "rings", NUMBER, "that were tapped");
FACT(OWED_BYTES, "owed-bytes", NUMBER, "that the kernel wrote to them while the recorder ran");
FACT(LATE_BYTES, "late-bytes", NUMBER, "that it wrote as the recording ended");
FACT(COMPARED_BYTES, "compared-bytes", NUMBER, "of the first, those compared byte for byte");
FACT(COUNTED_BYTES, "counted-bytes", NUMBER, "and those that were only counted");

void tap__add_facts(const struct tap_account *account, bool differs, struct result *result)
{
	const struct matching *matching = &account->matching;
	u64 counted = account->due - account->copied_due;
	/* Only those that were due, though a recording may hold later ones. */
	u64 compared = excess(account->copied_due, matching->unread.bytes);

	if (account->was_compared)
		facts__text(&result->facts, FACT_TAP,
			    differs				? "differs" :
			    counted || matching->unread.records ? "partly-compared" :
								  "equal");
	facts__number(&result->facts, FACT_RINGS, account->rings);
	facts__number(&result->facts, FACT_OWED_BYTES, account->due);
	facts__number(&result->facts, FACT_LATE_BYTES, account->written - account->due);
	facts__number(&result->facts, FACT_COMPARED_BYTES, account->was_compared ? compared : 0);
	facts__number(&result->facts, FACT_COUNTED_BYTES,
		      account->was_compared ? counted : account->due);
}

/* Rounded down, so that 100% is all. */
static double percent(u64 part, u64 whole)
{
	return whole ? (double)(u64)((double)part / (double)whole * 1000) / 10 : 0;
}

static void note_bytes(const struct tap_account *account, struct result *result)
{
	const struct matching *matching = &account->matching;
	u64 compared = facts__get_number(&result->facts, FACT_COMPARED_BYTES);
	char *wrote __free = xasprintf("the kernel wrote %lu bytes to %lu ring%s", account->due,
				       account->rings, account->rings > 1 ? "s" : "");

	if (!account->was_compared) {
		result__note(result,
			     "%s, and the recorder took %lu; what it made of them was not checked",
			     wrote, account->taken);
	} else {
		result__note(result, "%s, and the recording holds %lu", wrote,
			     matching->matched.bytes + matching->strays.bytes +
				     matching->repeated.bytes);
		result__note(result,
			     "%lu bytes (%.1f%%) were compared byte for byte, and %lu only counted",
			     compared, percent(compared, account->due),
			     account->due - account->copied_due);
	}
	if (matching->unread.bytes)
		result__note(
			result,
			"%lu bytes were not looked for, since their files are gone or unreadable",
			matching->unread.bytes);
	if (account->written > account->due)
		result__note(result, "%lu more bytes were left unread, and perhaps rightly so: %s",
			     account->written - account->due,
			     account->evidence->ending.asked || account->was_compared ?
				     "they came as the recording ended" :
				     "no request to stop was seen while the recorder waited");
	if (account->was_compared && !account->tapping->timed)
		result__note(
			result, "the records have no times, so their order was not checked%s",
			account->due > account->copied_due ?
				", and beside those that were only counted, a changed one can pass" :
				"");
}

/* Room for a full ring and for what the worst overflow dropped, at the ring's mean record size. */
static u64 ring_to_hold(const struct ring_survey *survey, u64 unannounced)
{
	u64 mean = survey->records ? survey->copied / survey->records : 0;
	double needed = (double)survey->ring->bytes +
			(double)MAX(survey->most_lost, unannounced) * (double)mean;
	u64 bytes = MAX(survey->ring->bytes, 1);

	while ((double)bytes < needed && bytes < 1ULL << 40)
		bytes *= 2;
	return bytes;
}

static void note_overflows(const struct tap_account *account, struct result *result)
{
	u64 unannounced = excess(tap_account__dropped(account), account->announced), advice = 0;
	u64 rings = 0;

	for (size_t i = 0; i < account->nr_surveys; i++) {
		const struct ring_survey *survey = &account->surveys[i];

		if (!survey->overflowed)
			continue;
		advice = MAX(advice, ring_to_hold(survey, unannounced));
		if (rings++ < RINGS_NAMED)
			result__note(
				result,
				"%s overflowed between %.2f s and %.2f s, and announced %lu lost; it was seen up to %.0f%% full, of %luK",
				ring_survey__name(account->evidence, i), survey->first_full,
				survey->last_full, survey->lost,
				percent(survey->fullest, survey->ring->bytes),
				survey->ring->bytes >> 10);
	}
	if (rings > RINGS_NAMED)
		result__note(result, "%lu more rings overflowed", rings - RINGS_NAMED);
	if (advice)
		result__note(result, "at an estimate, %s%lu%s would have held them",
			     account->evidence->subject.version ? "-m " : "rings of ",
			     advice >> (advice >> 20 ? 20 : 10), advice >> 20 ? "M" : "K");
}

static void note_loss(const struct tap_account *account, struct result *result)
{
	bool exact = account->tapping->counted_loss;
	u64 dropped = tap_account__dropped(account);
	char *text __free =
		!exact && !dropped ?
			xstrdup("the kernel announced no loss, but kept no count of loss at the very end") :
			xasprintf("the kernel dropped %s%lu records", exact ? "" : "at least ",
				  dropped);

	if (account->was_compared)
		text__append(&text, "; the recording admits %lu", tap_account__admitted(account));
	result__note(result, "%s", text);
	if (dropped)
		note_overflows(account, result);
}

void tap__sum_up(const struct tap_account *account, struct result *result)
{
	const struct matching *matching = &account->matching;
	/* Beside a gap, the number of records is known from the recording alone. */
	u64 in_gaps = account->due > account->copied_due ? matching->strays.records : 0;

	note_bytes(account, result);
	note_loss(account, result);
	if (!account->was_compared)
		return;
	result->recorded = matching->matched.records + in_gaps;
	result->reported_lost = tap_account__admitted(account);
	result->emitted = MAX(account->records_due, matching->matched.records) + in_gaps +
			  tap_account__dropped(account);
}
