/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Draws drafts, favouring pairs of choices that have seldom met. The sequence
 * follows from the seed and the reach alone, never from how earlier ones fared.
 */
#ifndef EXPLORE_DRAW_H
#define EXPLORE_DRAW_H

#include "explore/draft.h"

#define ALL_CHOICES (MOST_TRAITS * MOST_CHOICES)

/* Zeroed but for its first two members, it is ready. */
struct deck {
	const struct reach *reach;
	u64 random; /* the seed, at first */
	u32 meetings[ALL_CHOICES][ALL_CHOICES];
	u32 refusals[ALL_CHOICES][ALL_CHOICES]; /* how often no draft could be made with both */
	u64 pairs;				/* of choices, that have met */
};

/* A draft that draft__scenario() accepts. False if there seems to be none. */
bool deck__draw(struct deck *deck, struct draft *draft);

#endif
