/* SPDX-License-Identifier: GPL-2.0-only */
/* The law of the tap: what the kernel wrote to the rings is what the recording holds. */
#ifndef TAP_ACCOUNT_H
#define TAP_ACCOUNT_H

#include "oracles/tap/matching.h"

/* What the tap's evidence comes to. */
struct tap_account {
	const struct evidence *evidence;
	struct ring_survey *surveys; /* one for each ring */
	/* Bytes, of the rings that are judged: */
	u64 written, due, taken, copied, copied_due;
	u64 rings, records_due;
	u64 announced; /* records, by the LOST records in the copies */
	bool damaged;  /* a copy */

	bool was_compared;
	struct matching matching;
};

void tap_account__open(struct tap_account *account, const struct evidence *evidence, bool compare);
void tap_account__close(struct tap_account *account);
/* The records that the kernel dropped and that the recorder had to admit, or a least figure. */
u64 tap_account__dropped(const struct tap_account *account);
u64 tap_account__admitted(const struct tap_account *account);

/* Gives the finding that a file cannot be read the facts of what is gone with it. */
void tap__describe_damage(const struct tap_account *account, struct finding *finding);

/* These add findings. The first two are of the rings alone. */
void tap__check_tails(const struct tap_account *account, struct result *result);
void tap__check_unread(const struct tap_account *account, struct result *result);
void tap__check_files(const struct tap_account *account, struct result *result);
void tap__check_records(const struct tap_account *account, struct result *result);
void tap__check_loss(const struct tap_account *account, struct result *result);

/* oracles/tap/summary.c */

void tap__add_facts(const struct tap_account *account, bool differs, struct result *result);
/* For a result that has no stamps: its balance, and notes on what was and was not seen. */
void tap__sum_up(const struct tap_account *account, struct result *result);

#endif
