/* SPDX-License-Identifier: GPL-2.0-only */
/* What the kernel wrote to the rings is what the recording holds. */
#ifndef TAP_ACCOUNT_H
#define TAP_ACCOUNT_H

#include "oracles/tap/matching.h"
#include "oracles/tap/observations.h"
#include "verdict/judge.h"

/* What the tap's evidence comes to. */
struct tap_account {
	const struct evidence *evidence;
	const struct judge *judge;
	const struct tapping *tapping;
	struct ring_survey *surveys; /* one for each ring */
	size_t nr_surveys;
	/* Bytes, of the rings that are judged: */
	u64 written, due, taken, copied, copied_due;
	u64 rings, records_due;
	u64 announced; /* records, by the LOST records in the copies */
	bool damaged;  /* a copy */

	bool was_compared;
	struct matching matching;
};

void tap_account__open(struct tap_account *account, const struct judge *judge, bool compare);
void tap_account__close(struct tap_account *account);
/* Whether the source is the tapped recorder's own output; and whether it is that, and was lost. */
static inline bool tap__is_own(const struct source *source)
{
	return !source->is_copy && !source->untapped;
}
bool tap_account__cannot_read(const struct tap_account *account, size_t source);
/* The records that the kernel dropped and that the recorder had to admit, or a least figure. */
u64 tap_account__dropped(const struct tap_account *account);
u64 tap_account__admitted(const struct tap_account *account);

/* These add findings. The first two are of the rings alone. */
void tap__check_tails(const struct tap_account *account, struct result *result);
void tap__check_unread(const struct tap_account *account, struct result *result);
void tap__check_files(const struct tap_account *account, struct result *result);
void tap__check_records(const struct tap_account *account, struct result *result);
void tap__check_loss(const struct tap_account *account, struct result *result);

/* summary.c */

void tap__add_facts(const struct tap_account *account, bool differs, struct result *result);
/* For a result that has no stamps: its balance, and notes on what was and was not seen. */
void tap__sum_up(const struct tap_account *account, struct result *result);

/* oracles/tap/header.c */

/* Of a file that has been read whole. NULL, or a lasting text that says what is wrong. */
const char *tap_header__find_wrong(const struct decoding *file);

/* oracles/tap/watch/ending.c */

/* Returns whether the recorder had rings and came to an end of its own, at which it owed them. */
bool watched_ending__check(const struct evidence *evidence, struct result *result);
/* Of the recorders that were not tapped. */
void watched_ending__check_others(const struct evidence *evidence, struct result *result);

#endif
