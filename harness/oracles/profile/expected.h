/* SPDX-License-Identifier: GPL-2.0-only */
/* The true profile: each timer sample of a recording, with what the workload says that it must
 * show. */
#ifndef PROFILE_EXPECTED_H
#define PROFILE_EXPECTED_H
#include "verdict/judge.h"
#include "workloads/visit.h"

/* All visits of one task to one leaf. */
struct place {
	const struct visit *visits; /* the first stands for all */
	size_t nr_visits;
	struct strv frames; /* "leaf", "caller+0x11", ... */
};

enum unwinder {
	UNWINDER_NONE,
	UNWINDER_FP,
	UNWINDER_DWARF,
	UNWINDER_DEFERRED,
};

/* A timer's sample; or, where that reads a group, one event's part in it. */
struct true_sample {
	u32 tid, pid;
	u64 time, ip;
	const char *event;  /* a software event's or a tracepoint's name */
	u64 period;	    /* what it stands for */
	unsigned int timer; /* its index among the events */
	u64 spacing;	    /* of the timer, in nanoseconds */
	bool is_timer;
	const struct place *place; /* NULL unless it is in a leaf */
	bool spins;   /* and the leaf's frame was complete, so that its stack is known */
	bool in_tree; /* anywhere in a copy of the call tree */
	enum unwinder unwinder;
	/* A reader must show this many frames, which are all that the sample holds for certain. */
	size_t least_frames;
	u64 cookie;	      /* of a deferred chain */
	bool has_wrong_stamp; /* in its registers */
};

/* A task and a time. */
struct moment {
	u32 tid;
	u64 time;
};

typedef VEC(struct moment) moment_list;

struct deferred {
	u64 cookie, frames;
};

struct counter {
	u64 id, value;
	u32 tid; /* if each task has its own count */
};

struct truth {
	const struct evidence *evidence;
	visit_list visits; /* these and the lists below are sorted */
	VEC(struct place) places;
	VEC(u64) pages; /* that hold a copy of the tree */
	VEC(struct true_sample) samples;
	moment_list switches; /* away from a task */
	/* Samples of any event that were written after newer ones could have been shown. */
	moment_list late;
	u64 others_in_tree; /* samples of other events */
	bool others_read;   /* such a sample holds counts */
	bool tracks_switches, inherits, defers, untimed;
	int clock; /* -1 for perf's own */

	/* While it is being read. */
	VEC(struct deferred) deferred;
	VEC(struct counter) counters;
	/* The newest time: so far, at the last round's end, and at the end of the one before. */
	u64 newest, promised, flushed;
};

/* A zeroed truth is begun, takes each record of a recording, and is then complete. */
void truth__begin(struct truth *truth, const struct evidence *evidence);
void truth__take(struct truth *truth, const struct perfdata *reader,
		 const struct perfdata_record *record);
void truth__complete(struct truth *truth, const struct perfdata *reader);
void truth__free(struct truth *truth);

/* The index of the first sample, or moment, that is not before this one. */
size_t truth__sample_from(const struct truth *truth, struct moment moment);
size_t moments__from(const moment_list *moments, struct moment moment);
/* Whether perf would show that event under this name: "cpu-clock/period=1/u". */
bool event__is_shown_as(const char *event, const char *shown);
/* The file that a symbol of the tree is in, as a lasting text; NULL if it is no such symbol. */
const char *truth__object_of(const struct truth *truth, const char *symbol, u32 pid);
/* The same by its name; "" for no object. */
const char *truth__object_name(const struct truth *truth, const char *symbol);
/* Keeps *sole the name of the one object that all the symbols so far are in, and else "". */
void truth__note_object(const struct truth *truth, const char *symbol, const char **sole);
/* "name" of "name+0x11", as a lasting text. */
const char *frame__name(const char *frame);

#endif
