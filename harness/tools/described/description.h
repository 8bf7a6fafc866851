/* SPDX-License-Identifier: GPL-2.0-only */
/* A profile describes a recorder in an INI file, in place of an adapter. docs/recorders.md has the
 * keys. */
#ifndef DESCRIBED_DESCRIPTION_H
#define DESCRIBED_DESCRIPTION_H

#include "run/plan/plan.h"
#include "tools/decode/lines.h"

#define PROFILE_FORMAT 1

/* A profile has a command for each way in which its tool can be run. */
enum profile_mode {
	MODE_ATTACH,
	MODE_LAUNCH,
	MODE_GROUP,
	MODE_OVERWRITE,
	MODE_COUNTER,
	MODES
};

struct profile {
	const char *name;
	const char *folder; /* that holds it: {here} */
	const char *commands[MODES];
	const char *ready; /* a pattern */
	const char *stop_keys;
	int stop_signal;
	enum {
		OUTPUT_LINES,
		OUTPUT_PATTERNS,
		OUTPUT_PERF_DATA
	} output;
	VEC(struct profile_pattern {
		struct pattern pattern;
		const struct line_type *type; /* NULL for a line that is to be ignored */
		u64 fields;
		int line; /* of the profile */
	})
	patterns;
	struct strv carriers, can, faults, needs;
	bool intrusive;
	bool only_counts;
	u64 time_unit; /* in nanoseconds */
};

/* tools/described/description.c: fills a zeroed profile. On failure *error names the line and the
 * cause.
 */
int profile__load(struct profile *profile, const char *path, char **error);

/* The key that gives a mode's command. */
const char *profile_mode__key(enum profile_mode mode);
bool profile__can(const struct profile *profile, const char *ability);

/* tools/described/claims.c */

/* Sets *mode to the one that a scenario asks for. NULL, or a static text if none can run it. */
const char *profile__choose_mode(const struct profile *profile, const struct scenario *scenario,
				 enum profile_mode *mode);
/* Adds to plan->unclaimed what the profile would have to say, and does not. */
void profile__find_unclaimed(const struct profile *profile, enum profile_mode mode,
			     struct plan *plan);
bool scenario__takes_snapshots(const struct scenario *scenario);

/* tools/described/adapter.c */

/* The adapter for the profile in that file, or NULL and *error. A process has one at most. */
const struct adapter *profile__adapter(const char *path, char **error);

#endif
