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
#include "evidence/record.h"
#include "evidence/scenario.h"

#define EVIDENCE_FORMAT 2
#define EVIDENCE_LOG "evidence.jsonl"
#define EVIDENCE_LEDGER "ledger"
#define EVIDENCE_MESSAGES "recorder.log"
/* What a watched command printed in a guest. */
#define EVIDENCE_STDOUT "stdout"
#define EVIDENCE_STDERR "stderr"
#define EVIDENCE_KNOWN_EPOCH "known-epoch"

/* Matches a path that would lead out of the folder. */
#define OUTSIDE_FOLDER "^/|(^|/)\\.\\.(/|$)"

struct observed {
	const struct observation *type;
	void *value; /* its struct, or a list of those */
};

struct evidence {
	char *dir;
	struct scenario scenario;
	struct ledger *ledger; /* NULL, like the carrier, unless a recorder ran on a workload */
	const struct carrier *carrier;

	struct subject subject;
	struct host host;
	struct terms terms;
	struct earlier earlier;
	struct course course;
	struct ending ending;
	struct messages messages;
	struct witness witness;
	struct kernel kernel;
	struct finish finish;
	struct reproducers reproducers;
	window_list window;
	span_list span;
	checkup_list checkup;
	quarter_list quarter;
	source_list source;
	reader_list reader;

	VEC(struct observed) others; /* see evidence__one() and evidence__all() */
	struct strv texts;	     /* that all of the above point into */
};

/*
 * evidence/write.c. A log is a descriptor. One that cannot be written takes no further
 * line, so its evidence is unfinished, and never wrong.
 */

/* Starts a log with the scenario, in place of any that the folder has. -1 on failure. */
int evidence__begin(const char *dir, const struct scenario *scenario);
/* Goes on with the log that it has. */
int evidence__resume(const char *dir);
void evidence__append(int *log, const struct observation *type, const void *value);

/* As in evidence__add(&log, course, .moved = true). */
#define evidence__add(log, name, ...) \
	evidence__append(log, &name##_observation, &(const struct name){ __VA_ARGS__ })
/* The same, given the address of a whole observation. */
#define evidence__put(log, name, value) evidence__append(log, &name##_observation, value)

/*
 * evidence/load.c. Fills a zeroed evidence, which may be unfinished. An error
 * names the cause. Either way, evidence__free() releases it.
 */
int evidence__load(struct evidence *evidence, const char *dir);
void evidence__free(struct evidence *evidence);
#define __evidence __attribute__((cleanup(evidence__free)))

/* Never NULL: what was not observed is all zeros, or an empty list. */
const void *evidence__find(const struct evidence *evidence, const struct observation *type);
#define evidence__one(evidence, name) \
	((const struct name *)evidence__find(evidence, &name##_observation))
#define evidence__all(evidence, name) \
	((const name##_list *)evidence__find(evidence, &name##_observation))
/* Where the next line of that type goes. */
void *evidence__next(struct evidence *evidence, const struct observation *type);
#define evidence__note(evidence, name) \
	((struct name *)evidence__next(evidence, &name##_observation))

/* evidence/seal.c: a list of its files with a checksum each, so that damage in transit shows. */

/* Replaces each link to a recording of the user's by a private copy. */
int evidence__take_in(const char *dir);
/* With shared, it also makes those files as readable as the umask allows. */
int evidence__seal(const char *dir, bool shared);
int evidence__check_seal(const char *dir);

#endif
