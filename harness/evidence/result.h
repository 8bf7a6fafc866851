/* SPDX-License-Identifier: GPL-2.0-only */
/* Findings, and the result of one scenario. A result owns all that it points to. */
#ifndef EVIDENCE_RESULT_H
#define EVIDENCE_RESULT_H

#include <jansson.h>

#include "util/text.h"

#define RESULTS_FORMAT 1

enum verdict {
	VERDICT_PASS,
	VERDICT_FAIL,
	VERDICT_XFAIL,
	VERDICT_XPASS,
	VERDICT_SKIP,
	VERDICT_BROKEN,
	VERDICTS,
};

/* Facts are "key=value" strings. Known bugs are recognised by them, never by messages. */
void facts__add(struct strv *facts, const char *key, const char *fmt, ...) __printf(3, 4);
void facts__add_flag(struct strv *facts, const char *key, bool value);
const char *facts__get(const struct strv *facts, const char *key);

struct finding {
	char *kind;
	char *message; /* printable, on one line */
	struct strv facts;
	char *known_bug; /* the one that excuses it, or NULL */
	char *blame;	 /* "recorder", "kernel", "undecided"; NULL if nobody asked */
	char *blame_evidence;
};

/* A stretch of one stream, counted in events from its start. */
struct mark {
	u64 from, to; /* "to" is the first event past it */
	u64 count;    /* of a gap, the events that are missing; of a loss report, those reported */
	char *label;  /* of a fault, its name */
};

typedef VEC(struct mark) mark_list;

struct timeline {
	u32 tid;
	u64 emitted, recorded;
	mark_list gaps, loss_reports, faults;
	mark_list unwanted; /* while the recorder was told not to record */
};

struct result {
	char *name;
	enum verdict verdict;
	double seconds;
	u64 emitted, recorded, reported_lost;
	u64 unexplained;  /* missing, and not reported lost */
	bool totals_only; /* the law was checked on totals, not event by event */
	char *reason;	  /* for skip, broken and xpass */
	VEC(struct finding) findings;
	struct strv notes; /* slack that was allowed, checks that could not be made */
	struct strv facts; /* that hold for all of its findings */
	char *command;	   /* the recorder's */
	char *rerun;
	char *folder; /* where the evidence of a failure was kept */
	VEC(struct timeline) timelines;
};

const char *verdict__name(enum verdict verdict);
/* Whether a checker gives findings of this kind; the list ends with NULL. */
extern const char *const finding_kinds[];

/* Adds a finding. The pointer holds until the next is added. */
struct finding *result__find(struct result *result, const char *kind, const char *fmt, ...)
	__printf(3, 4);
void result__note(struct result *result, const char *fmt, ...) __printf(2, 3);
/* Sets the verdict, and the reason for it. */
void result__conclude(struct result *result, enum verdict verdict, const char *fmt, ...)
	__printf(3, 4);
void result__free(struct result *result);

/* Any text as a JSON string: what is not UTF-8 is escaped. NULL stays NULL. */
json_t *json_text(const char *text);
json_t *findings__to_json(const struct result *result);
json_t *result__to_json(const struct result *result);
/* Fills a zeroed result. NULL, or a static text that says what is wrong with the JSON. */
const char *result__from_json(struct result *result, const json_t *json);

#endif
