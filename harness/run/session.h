/* SPDX-License-Identifier: GPL-2.0-only */
/* A run of many scenarios: which, how often, shown how, and with what exit code. */
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "report/report.h"
#include "run/cases.h"
#include "run/settings.h"

struct session {
	struct settings settings;
	u64 repeat;	      /* 0 is once */
	u64 seed;	      /* of the first repetition; 0 leaves each scenario its own */
	u64 shard, shards;    /* I of N, from 1; 0 for all */
	struct strv required; /* patterns of cases that must not skip */
	struct outputs outputs;
	/* Optional: in place of runner__run(). */
	bool (*run)(const struct settings *settings, const struct scenario *scenario,
		    struct result *result);
};

/* Runs the entries, reports, and returns the exit code. After Ctrl-C it reports, and dies of it. */
int session__run(struct session *session, const entry_list *entries);
/* The machine and the recorder, for a results file. */
json_t *session__environment(const struct settings *settings);
/* If a signal was caught: clears up, and dies of it. */
void session__honour_interrupt(void);

#endif
