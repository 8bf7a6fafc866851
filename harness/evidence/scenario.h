/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A scenario is a value: a workload, a recorder, faults and expectations. A
 * field left at zero takes its default. Strings are borrowed and never freed.
 * docs/scenarios.md describes each field as users write it.
 */
#ifndef EVIDENCE_SCENARIO_H
#define EVIDENCE_SCENARIO_H

#include <jansson.h>

#include "base/text.h"

#define SCENARIO_FORMAT 1
#define DEFAULT_TOOL "record"
#define MOST_ORACLE_KEYS 8
/* What the kernel lets a user lock for each CPU, which a recorder that is given no size takes. */
#define USUAL_RING_BYTES (512u << 10)

struct scenario {
	const char *name;

	const char *workload;
	const char *carrier; /* NULL: the workload's own, or page faults without privilege */
	const char *payload;
	u64 threads;
	u64 events;   /* of all streams and phases together */
	u64 phases;   /* the recorder catches up after each */
	u64 first;    /* the first sequence number */
	u64 seed;     /* varies the phases' sizes; 0 makes them even */
	u64 duration; /* seconds; if set, the phases are one epoch of a soak */
	bool pinned;
	bool non_ascii; /* the path of the workload's program is not ASCII */
	bool processes;

	const char *tool; /* which of perf's commands */
	const char *target;
	const char *select; /* event arguments, with {event}, {filter} and {silent} */
	const char *options;
	const char *ring;    /* as for perf's -m */
	const char *command; /* a whole command line, in place of the four above */
	bool watch; /* that command is run as it is, with no workload, and judged by the tap */
	const char *config; /* perf's, as words of the form SECTION.KEY=VALUE */
	const char *inject; /* judge what "perf inject" with these options makes of the file */

	const char *faults; /* NAME[=ARGUMENT][@MOMENT], separated by spaces */

	const char *holds; /* the path is reached only with records of these types */
	bool overflows;	   /* the path is reached only if a ring overflows */
	bool fits;	   /* every phase fits in a ring, so nothing need be lost */
	bool readers;	   /* perf's own readers must agree with ours */
	bool heap_check;   /* run the recorder under glibc's malloc checking */
	bool flat_memory;  /* the recorder must not grow with the events that it has handled */
	bool exclusive;	   /* it is a race, which a case beside it would make rarer */

	/* The keys that oracles own, as in .with = { { "experiment", "wrap" } }. */
	struct oracle_key {
		const char *key, *value;
	} with[MOST_ORACLE_KEYS];
};

struct scenario_field {
	const char *key;
	enum {
		FIELD_TEXT,
		FIELD_WORDS,
		FIELD_NUMBER,
		FIELD_FLAG
	} type;
	size_t offset;
	const char *choices; /* FIELD_TEXT: the values allowed, between spaces; or NULL */
	u64 most;	     /* FIELD_NUMBER */
};

DECLARE_REGISTRY(scenario_field);

/* Gives scenarios a key of an oracle's own: SCENARIO_KEY(id, "name", FIELD_TEXT), or any type but a
 * number. */
#define SCENARIO_KEY(id, ...)                                          \
	static const struct scenario_field id##_key = { __VA_ARGS__ }; \
	REGISTER(scenario_field, id##_key)

/* The value of such a key; "yes" for a flag; NULL if it is not set. */
const char *scenario__value(const struct scenario *scenario, const char *key);

/* The other keys. Ends with a NULL key. */
extern const struct scenario_field scenario_fields[];

int scenario__set(struct scenario *scenario, const char *key, const char *value);
/* Sets every field that the overlay sets; options and faults are added, not replaced. */
void scenario__overlay(struct scenario *scenario, const struct scenario *overlay);
void scenario__fill_defaults(struct scenario *scenario);

/* A ring's size as perf's -m takes it, in bytes; 0 if it is none. */
u64 scenario__ring_bytes(const char *ring);

/* Whether a glob matches a case's whole name, or whole parts of it: "loss", "stall/storm". */
bool case_name__matches(const char *pattern, const char *name);
bool case_name__matches_any(const struct strv *patterns, const char *name);

void scenario__write(const struct scenario *scenario, FILE *out);
/* An object with a string for each field that is set. */
json_t *scenario__to_json(const struct scenario *scenario);
int scenario__save(const struct scenario *scenario, const char *path);
/* Both fill a zeroed scenario. An error names the line and the cause. */
int scenario__parse(struct scenario *scenario, const char *name, const char *text, size_t size);
int scenario__load(struct scenario *scenario, const char *path);

#endif
