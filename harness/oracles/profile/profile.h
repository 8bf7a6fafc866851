/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of the checker of profiles. Each takes the path of what its reader printed. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H
#include "oracles/profile/expected.h"
#include "oracles/stamps/checker.h"

struct viewing {
	const struct truth *truth;
	const struct accounting *accounting;
	const struct reader *reader;
	const char *path;
	struct result *result;
};

/* Reports the violations, if there are any, as the reader's. "wrong" is the fact of that name. */
struct finding *viewing__report(const struct viewing *viewing, const struct violations *violations,
				enum kind kind, const char *wrong, const char *what);

/* oracles/profile/timer.c: what the recording itself says of times, periods and switches. */
void profile__check_recording(const struct viewing *viewing);
/* oracles/profile/frames.c */
void profile__check_frames(const struct viewing *viewing);
/* oracles/profile/table.c */
void profile__check_table(const struct viewing *viewing);
/* oracles/profile/folded.c */
void profile__check_folded(const struct viewing *viewing);
/* oracles/profile/header.c */
void profile__check_build_ids(const struct viewing *viewing);
void profile__check_header(const struct viewing *viewing);

#endif
