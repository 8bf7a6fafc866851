/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Evidence is all that judging knows of a run. It is a folder: a log of observations,
 * the ledger, and the recorder's output. The run only appends to the log, and it is
 * read only when the run has ended. docs/evidence.md describes the format.
 */
#ifndef EVIDENCE_EVIDENCE_H
#define EVIDENCE_EVIDENCE_H

#include "evidence/carriers/carrier.h"
#include "evidence/observations.h"
#include "evidence/scenario.h"

#define EVIDENCE_FORMAT 1
#define EVIDENCE_LOG "evidence.jsonl"
#define EVIDENCE_LEDGER "ledger"
#define EVIDENCE_TAP "tap"
#define EVIDENCE_MESSAGES "recorder.log"
#define EVIDENCE_KNOWN_EPOCH "known-epoch"

struct evidence {
	char *dir;
	struct scenario scenario;
	struct ledger *ledger; /* NULL, like the carrier, unless the run has something to judge */
	const struct carrier *carrier;

	/* Lines of these types add up: a later one sets the fields that it has. */
	struct subject subject;
	struct host host;
	struct terms terms;
	struct promises promises;
	struct earlier earlier;
	struct course course;
	struct ending ending;
	struct messages messages;
	struct claims claims;
	struct witness witness;
	struct kernel kernel;
	struct tapping tapping;
	struct launch launch;
	struct finish finish;
	struct reproducers reproducers;

	/* Each line of these types is one more element. */
	VEC(struct pattern) pattern;
	VEC(struct asked) asked;
	VEC(struct mapping) mapping;
	VEC(struct object) object;

	VEC(struct visit) visit;
	VEC(struct thread) thread;
	VEC(struct segment) segment;
	VEC(struct feature) feature;
	VEC(struct window) window;
	VEC(struct span) span;
	VEC(struct event_open) open;
	VEC(struct checkup) checkup, quarter;
	VEC(struct source) source;
	VEC(struct reader) reader;
	VEC(struct ring) ring;
	VEC(struct recorded_event) recorded_event;
	VEC(struct other_recorder) other_recorder;
	VEC(struct measure) measure, effect;

	struct strv texts; /* that all of the above point into */
};

/*
 * evidence/write.c. A log is a descriptor. One that cannot be written takes no further
 * line, so its evidence is unfinished, and never wrong.
 */

/* Starts a log with the scenario, in place of any that the folder has. -1 on failure. */
int evidence__begin(const char *dir, const struct scenario *scenario);
/* Goes on with the log that it has. */
int evidence__resume(const char *dir);
void evidence__append(int *log, size_t member, const void *observation);

/* As in evidence__add(&log, course, .moved = true). */
#define evidence__add(log, member, ...)                          \
	evidence__append(log, offsetof(struct evidence, member), \
			 &(const struct member){ __VA_ARGS__ })
/* The same, given the address of a whole observation. */
#define evidence__put(log, member, observation) \
	evidence__append(log, offsetof(struct evidence, member), observation)

/*
 * evidence/load.c. Fills a zeroed evidence, which may be unfinished. On failure *error
 * names the cause. Either way, evidence__free() releases it.
 */
int evidence__load(struct evidence *evidence, const char *dir, char **error);
void evidence__free(struct evidence *evidence);
#define __evidence __attribute__((cleanup(evidence__free)))

/* evidence/seal.c: a list of its files with a checksum each, so that damage in transit shows. */

/* Replaces each link to a recording of the user's by a private copy. */
int evidence__take_in(const char *dir);
/* With shared, it also makes those files as readable as the umask allows. */
int evidence__seal(const char *dir, bool shared);
int evidence__check_seal(const char *dir, char **error);

#endif
