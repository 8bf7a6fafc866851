/* SPDX-License-Identifier: GPL-2.0-only */
/* A run of many scenarios: which, how often, shown how, and with what exit code. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "cli/session/jobs.h"
#include "cli/session/settings.h"
#include "report/report.h"

struct session {
	struct settings settings;
	u64 repeat;	   /* 0 is once */
	u64 seed;	   /* of the first repetition; 0 leaves each scenario its own */
	u64 shard, shards; /* I of N, from 1; 0 for all */
	u64 jobs;	   /* 0 for as many as suit the machine */
	bool fail_fast;
	struct strv required; /* patterns of cases that must not skip */
	json_t *left_out; /* optional: what the environment is to say of cases that do not apply */
	struct outputs outputs;
	case_runner *run; /* optional: in place of pipeline__run() */
};

/* Runs the entries, reports, and returns the exit code. After Ctrl-C it reports, and dies of it. */
int session__run(struct session *session, const entry_list *entries);
/* The same for one watched command, from this process: it has our terminal until it ends. */
int session__watch(struct session *session, const struct scenario *scenario);
/* Reports results that are complete, frees them, and returns the exit code. */
int session__report(struct results *results, const struct outputs *outputs);
/* The machine and the recorder, and the guest if there is one, for a results file. */
json_t *session__environment(const struct settings *settings, const char *guest);
/* The exit code once an output could not be written, which must hide no finding. */
int session__output_failed(int code);
/* If a signal was caught: clears up, and dies of it. */
void session__honour_interrupt(void);

/* cli/session/applicable.c */

/*
 * Takes from entries what the recorder's description rules out, and tells of it in
 * session->left_out. A case stays, to skip with its reason, if a pattern is its whole
 * name, if it is required, or if no case would be left.
 */
void session__leave_out(struct session *session, entry_list *entries, const struct strv *patterns);

/* cli/session/describe.c */

/* Adds the distribution and its packages to the environment. */
void describe__packages(struct results *results, const struct settings *settings);
/* Adds the title, the text and the fix of each known bug that showed. */
void describe__known_bugs(struct results *results, const struct known_bugs *bugs);

#endif
