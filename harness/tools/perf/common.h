/* SPDX-License-Identifier: GPL-2.0-only */
/* What the adapters of perf's commands share. */
#ifndef PERF_COMMON_H
#define PERF_COMMON_H

#include "run/run.h"
#include "tools/perf/options.h"

/* "BEFORE OPTIONS -m RING AFTER", for an adapter's command(). */
char *perf__command(const struct scenario *scenario, const char *before, const char *after);
const struct dialect *perf__dialect(void);
/* Plans for any command that runs {perf}: its environment, its messages, and what it can do. */
void perf__adopt(struct plan *plan);
/* The same, and reads the command line: its options, its target and its events. Returns as plan()
 * does. */
const char *perf__plan(struct plan *plan, struct perf_options *options);
void perf__target(const struct run *run, struct strv *words);
void perf__select(const struct run *run, const char *event, struct strv *words);

/* tools/perf/record.c, for the other commands that write perf.data. */

/* -1 for a name that we do not know. */
int perf__clock_named(const char *name);
const char *perf_record__plan(struct plan *plan);
void perf_record__add_source(struct run *run, const struct source *recorded);

/* oracles/options/asked.c: observes what the command line promises of the events, once it is filled
 * in. */
void perf_record__observe_asked(struct run *run);
/* oracles/options/effects.c: what its other options do. For inspect(), and once it has ended. */
void perf_record__inspect(struct run *run);
void perf_record__observe_effects(struct run *run);
/* Adds the long names of the options that those hold it to, each after a space. */
void perf_record__name_effects(const struct run *run, char **names);

/* oracles/profile/readers.c, for a workload that has a profile. */

const char *perf_profile__plan(struct plan *plan, const struct perf_options *options);
void perf_profile__read(struct run *run, const struct source *source, u64 index);

/* tools/perf/readers.c: each runs one of perf's readers on a source, and observes what it made of
 * it. */

/* "perf report --stats" and "perf script". */
void perf_readers__count(struct run *run, const struct source *source, u64 index);
/* The command that the reader names, with those options. Its output is kept, to be judged. */
void perf_readers__show(struct run *run, const struct source *source, struct reader reader,
			const char *options);
/* The scenario's reader-command, likewise. */
void perf_readers__other(struct run *run, const struct source *source, u64 index);
/* "perf inject", whose copy then becomes the source. Adds what is to be judged, and returns its
 * index. */
u64 perf_readers__inject(struct run *run, struct source *source);
/* Runs perf with those arguments. Returns its output, open for reading, or NULL. */
FILE *perf_readers__run(struct run *run, struct reader *reader, const struct strv *arguments,
			const char *input);

#endif
