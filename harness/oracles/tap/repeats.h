/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finds the records of a recording that are equal to a recent one, and the shape of those repeats.
 * As in oracles/stamps/duplicate.c, a "reread" is the end of what was taken from one ring in an
 * earlier round, once more and in order. No record is reread twice.
 */
#ifndef TAP_REPEATS_H
#define TAP_REPEATS_H

#include "oracles/tap/hash_window.h"

struct repeats {
	struct hash_window window;
	struct origin {
		u32 round;
		int ring; /* -1 if not known */
		bool repeated;
	} * origins;
	u32 round;
	u64 run; /* the original of the latest record, if that was a repeat */
	bool misshapen;
};

/* For a recording of at most about that size. */
void repeats__open(struct repeats *repeats, u64 bytes);
/* Returns whether all were rereads. */
bool repeats__close(struct repeats *repeats);
bool repeats__has_seen(const struct repeats *repeats, u64 hash);
/* Each record goes to one of these two. The first returns false if it is no repeat; in_step
 * says that the ends of rounds are marked in step with such a record. */
bool repeats__take(struct repeats *repeats, u64 hash, bool in_step);
void repeats__add(struct repeats *repeats, u64 hash, int ring);

#endif
