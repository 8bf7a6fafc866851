/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Facts are the typed particulars of a case or of a finding. Known bugs are recognised
 * by them. Users' lists name them, so a name or a value never changes once released.
 */
#ifndef EVIDENCE_FACTS_H
#define EVIDENCE_FACTS_H

#include <jansson.h>

#include "base/text.h"

/* Each has a name and a type; a text may have a range, which is its values between spaces. */
/* clang-format off */
#define FOR_EACH_FACT(X) \
	/* Of every case. */ \
	X(TOOL, "tool", TEXT, NULL) \
	X(WORKLOAD, "workload", TEXT, NULL) \
	X(CARRIER, "carrier", TEXT, NULL) \
	X(TARGET, "target", TEXT, "attach launch system cpu user cgroup") \
	X(PAYLOAD, "payload", TEXT, "plain random stack") \
	X(FAULTS, "faults", TEXT, NULL) \
	X(PROCESSES, "processes", FLAG, NULL) \
	X(INJECTED, "injected", FLAG, NULL) \
	X(KERNEL_VERSION, "kernel-version", TEXT, NULL) \
	X(PERF_VERSION, "perf-version", TEXT, NULL) \
	X(OPTIONS, "options", TEXT, NULL) \
	X(USES, "uses", LIST, NULL) \
	X(UNCHECKED, "unchecked", LIST, NULL) \
	X(TO_PIPE, "to-pipe", FLAG, NULL) \
	X(EXTENDED_REGISTERS, "extended-registers", FLAG, NULL) \
	X(IDS, "ids", NUMBER, NULL) \
	X(FAULT, "fault", LIST, NULL) \
	X(STREAMS, "streams", NUMBER, NULL) \
	X(LAST_WORDS, "last-words", TEXT, NULL) \
	X(BUGS_SHOWN, "bugs-shown", LIST, NULL) \
	X(BUGS_ABSENT, "bugs-absent", LIST, NULL) \
	X(WITNESS_MISSED, "witness-missed", NUMBER, NULL) \
	X(PATH_MISSED, "path-missed", FLAG, NULL) \
	X(BAD_COMMAND, "bad-command", FLAG, NULL) \
	/* Of its output as a whole. */ \
	X(FILES_OVERWRITTEN, "files-overwritten", FLAG, NULL) \
	X(FILES, "files", NUMBER, NULL) \
	X(FILES_LOST, "files-lost", NUMBER, NULL) \
	X(NAMES_REPEATED, "names-repeated", NUMBER, NULL) \
	X(FILES_UNREAD, "files-unread", NUMBER, NULL) \
	X(FILE_EVENTS, "file-events", NUMBER, NULL) \
	X(WRITERS, "writers", NUMBER, NULL) \
	X(RING_EVENTS, "ring-events", NUMBER, NULL) \
	X(BURST_EVENTS, "burst-events", NUMBER, NULL) \
	X(FLUSH_EVENTS, "flush-events", NUMBER, NULL) \
	X(PERIOD, "period", NUMBER, NULL) \
	X(COUNTERS, "counters", NUMBER, NULL) \
	X(SHOWS_LAST_RUN, "shows-last-run", FLAG, NULL) \
	X(LAST_RUN_EVENTS, "last-run-events", NUMBER, NULL) \
	X(RECORDED, "recorded", NUMBER, NULL) \
	X(UNACCOUNTED, "unaccounted", NUMBER, NULL) \
	X(UNACCOUNTED_BYTES, "unaccounted-bytes", NUMBER, NULL) \
	X(SHOWN_UNSUPPORTED, "shown-unsupported", FLAG, NULL) \
	X(EVENT_DESCRIBED, "event-described", FLAG, NULL) \
	X(SAMPLES_FALL_SHORT, "samples-fall-short", FLAG, NULL) \
	X(GROUP_HAS_CHILDREN, "group-has-children", FLAG, NULL) \
	X(FIRING_MEMBERS, "firing-members", NUMBER, NULL) \
	/* Of the tap. */ \
	X(TAP, "tap", TEXT, "equal partly-compared differs") \
	X(SEEN_BY_TAP, "seen-by-tap", FLAG, NULL) \
	X(RINGS, "rings", NUMBER, NULL) \
	X(OWED_BYTES, "owed-bytes", NUMBER, NULL) \
	X(COMPARED_BYTES, "compared-bytes", NUMBER, NULL) \
	X(COUNTED_BYTES, "counted-bytes", NUMBER, NULL) \
	X(LATE_BYTES, "late-bytes", NUMBER, NULL) \
	/* Of an experiment. */ \
	X(EXPERIMENT, "experiment", TEXT, NULL) \
	X(MEASURE, "measure", TEXT, NULL) \
	X(GOT, "got", NUMBER, NULL) \
	X(OFF_BY, "off-by", NUMBER, NULL) \
	/* Of a traced attach. */ \
	X(THREAD_DIED, "thread-died", FLAG, NULL) \
	X(THREAD_DROPPED, "thread-dropped", FLAG, NULL) \
	X(CLOSING_STAMPS, "closing-stamps", FLAG, NULL) \
	X(LAST_OPEN_ERROR, "last-open-error", TEXT, NULL) \
	X(KERNEL_LOST, "kernel-lost", NUMBER, NULL) \
	X(LAST_OPEN_WAS, "last-open-was", TEXT, \
	  "'leader of a living thread' 'leader of a dead thread' " \
	  "'member of a living thread' 'member of a dead thread'") \
	/* Of loss. */ \
	X(MISSING, "missing", NUMBER, NULL) \
	X(REPORTED, "reported", NUMBER, NULL) \
	X(UNEXPLAINED, "unexplained", NUMBER, NULL) \
	X(MISSING_WHILE_READING, "missing-while-reading", NUMBER, NULL) \
	X(IN_STALL, "in-stall", FLAG, NULL) \
	X(TRAILING_EVENTS, "trailing-events", NUMBER, NULL) \
	X(LOST_RECORDS_BALANCE, "lost-records-balance", FLAG, NULL) \
	X(ONLY_TOTALS_SHORT, "only-totals-short", FLAG, NULL) \
	X(ONLY_THE_END, "only-the-end", FLAG, NULL) \
	X(ONLY_ON_REPLUGGED_CPU, "only-on-replugged-cpu", FLAG, NULL) \
	X(KERNEL_COUNTED_THEM, "kernel-counted-them", FLAG, NULL) \
	X(EVERY_PHASE_SHOWN, "every-phase-shown", FLAG, NULL) \
	X(COMPRESSED, "compressed", FLAG, NULL) \
	/* Of the recorder's health. */ \
	X(STATUS, "status", TEXT, NULL) \
	X(EXIT_CODE, "exit-code", NUMBER, NULL) \
	X(SIGNAL, "signal", TEXT, NULL) \
	X(SAID, "said", TEXT, NULL) \
	X(WAS_READY, "was-ready", FLAG, NULL) \
	X(AWAITED, "awaited", TEXT, \
	  "'start recording' 'answer on its control channel' 'catch up' 'stop on SIGSTOP' " \
	  "'start a new file' end") \
	X(SPINNING, "spinning", FLAG, NULL) \
	X(SOME_THREADS_EXITED, "some-threads-exited", FLAG, NULL) \
	X(TASKS_ENDED, "tasks-ended", FLAG, NULL) \
	X(OF, "of", TEXT, "dropped-thread phases locked-memory") \
	X(KB_PER_EPOCH, "kb-per-epoch", NUMBER, NULL) \
	/* Of what could not be read. */ \
	X(READER, "reader", TEXT, "ours recorder report script inject kvm stat buildid-list other") \
	X(ERROR, "error", TEXT, NULL) \
	X(DAMAGE, "damage", TEXT, "other no-header unfinished truncated compressed-tail compression undescribed missing-part tracing-data") \
	X(OF_THE_COPY, "of-the-copy", FLAG, NULL) \
	X(READER_SHOWED, "reader-showed", NUMBER, NULL) \
	X(READER_UNGROUPS, "reader-ungroups", FLAG, NULL) \
	X(FILE_NUMBER, "file-number", NUMBER, NULL) \
	X(PIPE, "pipe", FLAG, NULL) \
	X(FILE_IS_DAMAGED, "file-is-damaged", FLAG, NULL) \
	X(SEES, "sees", NUMBER, NULL) \
	/* Of other findings. */ \
	X(EXCESS, "excess", NUMBER, NULL) \
	X(SHAPE, "shape", TEXT, "reread other") \
	X(AGAINST, "against", TEXT, "file time rounds shown") \
	X(LACKS, "lacks", TEXT, "names maps both") \
	X(TASKS, "tasks", NUMBER, NULL) \
	X(MAPS, "maps", NUMBER, NULL) \
	X(ABSENT_NON_ASCII_MAPS, "absent-non-ascii-maps", NUMBER, NULL) \
	X(ABSENT_EVENTS, "absent-events", NUMBER, NULL) \
	X(TOO_EARLY, "too-early", FLAG, NULL) \
	X(AFTER_FULL_FILE, "after-full-file", FLAG, NULL) \
	X(IN_FIRST_FILE, "in-first-file", FLAG, NULL) \
	X(ONLY_EMPTY_RINGS, "only-empty-rings", FLAG, NULL) \
	X(WRONG, "wrong", TEXT, \
	  "name frames no-frames period invented absent order time registers rate switches self " \
	  "children no-children stacks build-ids cmdline features names maps threads intervals sum " \
	  "sections times ratio clock bytes samples wake-ups") \
	X(SCENES, "scenes", LIST, NULL) \
	X(SCENE_COUNT, "scene-count", NUMBER, NULL) \
	X(ONLY_SHORT_IDS, "only-short-ids", FLAG, NULL) \
	X(NO_ARGUMENTS, "no-arguments", FLAG, NULL) \
	X(SAMPLES, "samples", NUMBER, NULL) \
	X(UNWINDER, "unwinder", TEXT, "none fp dwarf deferred") \
	X(OPTION, "option", TEXT, NULL) \
	X(DUMPS_STACK, "dumps-stack", FLAG, NULL) \
	X(HOW, "how", TEXT, NULL)
/* clang-format on */

enum fact {
#define FACT_ID(id, name, type, range) FACT_##id,
	FOR_EACH_FACT(FACT_ID)
#undef FACT_ID
	FACT_UNKNOWN /* from the results of another release; a text */
};

enum fact_type {
	TYPE_FLAG,
	TYPE_NUMBER,
	TYPE_TEXT,
	TYPE_LIST, /* of words, between spaces */
};

struct fact_value {
	enum fact fact;
	const char *name;
	enum fact_type type;
	u64 number; /* of a flag, 0 or 1 */
	char *text; /* of any type: as lists and reports spell it, and printable */
};

struct facts {
	struct fact_value *at;
	size_t len;
};

/* A value of the wrong type is a bug of ours, and ends the process. */
void facts__flag(struct facts *facts, enum fact fact, bool value);
void facts__number(struct facts *facts, enum fact fact, u64 value);
/* A NULL text adds nothing. */
void facts__text(struct facts *facts, enum fact fact, const char *value);
/* Gives another text to a fact that is there. */
void facts__revise(struct facts *facts, enum fact fact, const char *text);

void facts__list(struct facts *facts, enum fact fact, const struct strv *words);

struct fact_declaration {
	const char *name;
	enum fact_type type;
	const char *range;
};

extern const struct fact_declaration declared_facts[];

/* FACT_UNKNOWN if no fact has that name. */
enum fact fact__named(const char *name);
/* NULL if it is absent; and then these give 0 and NULL. */
const struct fact_value *facts__find(const struct facts *facts, enum fact fact);
u64 facts__get_number(const struct facts *facts, enum fact fact);
const char *facts__get_text(const struct facts *facts, enum fact fact);

/* "name=value, name=value", for the caller to free. */
char *facts__describe(const struct facts *facts);
/* An object of strings, or NULL for no facts; and back. */
json_t *facts__to_json(const struct facts *facts);
void facts__from_json(struct facts *facts, json_t *json);
void facts__free(struct facts *facts);

#endif
