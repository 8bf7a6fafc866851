/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Draws combinations, favouring pairs of choices that have seldom met. The sequence
 * follows from the seed and the reach alone, never from how earlier ones fared.
 */
#ifndef EXPLORE_DRAW_H
#define EXPLORE_DRAW_H

#include "cli/explore/combination.h"

#define ALL_CHOICES (MOST_TRAITS * MOST_CHOICES)

/* Zeroed but for its first two members, it is ready. */
struct sampler {
	const struct reach *reach;
	u64 random; /* the seed, at first */
	u32 meetings[ALL_CHOICES][ALL_CHOICES];
	/* How often no combination could be made with both. */
	u32 refusals[ALL_CHOICES][ALL_CHOICES];
	u64 pairs; /* of choices, that have met */
};

/* A combination that combination__scenario() accepts. False if there seems to be none. */
bool sampler__draw(struct sampler *sampler, struct combination *combination);

#endif
