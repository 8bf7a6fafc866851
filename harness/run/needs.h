/* SPDX-License-Identifier: GPL-2.0-only */
/* What a scenario needs of the machine, worked out from the scenario; and whether it is there. */
#ifndef RUN_NEEDS_H
#define RUN_NEEDS_H

#include "run/setup.h"

#define MALLOC_CHECK_LIBRARY "libc_malloc_debug.so.0"

struct need {
	const char *name;
	const char *summary;
	/* NULL for one of perf's build features, which a plan asks for by name. */
	bool (*wanted)(const struct setup *setup, const struct settings *settings);
	/* NULL if it is there; otherwise a lasting text with the lack and its cure. */
	const char *(*lack)(const struct need *need, const struct settings *settings);
};

/* Ends with a NULL name. */
extern const struct need needs[];

bool need__wanted(const struct need *need, const struct setup *setup,
		  const struct settings *settings);
/* As need->lack(), but each is probed once. */
const char *need__lack(const struct need *need, const struct settings *settings);
/* The same for a need by name. */
const char *needs__lack(const char *name, const struct settings *settings);
/* The first lack that keeps the scenario from running, or NULL. */
const char *needs__unmet(const struct setup *setup, const struct settings *settings);

#endif
