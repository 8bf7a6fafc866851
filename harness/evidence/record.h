/* SPDX-License-Identifier: GPL-2.0-only */
/* What a recorder yielded, in terms that do not depend on its output format. */
#ifndef EVIDENCE_RECORD_H
#define EVIDENCE_RECORD_H

#include "evidence/carriers/carrier.h"

/* One file or stream of a recorder's output, and what it can be held to. */
struct source {
	const char *name;   /* for people */
	const char *path;   /* within the evidence; NULL if the recorder wrote nothing */
	const char *format; /* the name of its decoder */
	bool superseded;    /* only the copy that a reader made of it is judged */
	bool is_copy;	    /* that a reader made of the source before it */
	bool overwritten;   /* it has no path, since the next of its series took its name */
	bool untapped;	    /* of a watched command, and not of the recorder that was tapped */
	bool is_log;	    /* most of its lines are no events */
	u64 windows;	    /* how many windows had closed when it was completed */
	bool backward;	    /* from overwrite rings: the newest record comes first */
	bool unordered;	    /* its order means nothing */
	bool totals_only;   /* counts, in place of events */
	bool lost_totals;   /* the recorder could read, at exit, what each event lost */
	bool cut_short;	    /* but it failed, and so did not */
	bool compressed;
	bool shared_clock;	   /* times from different CPUs can be compared */
	bool sideband;		   /* it describes the tasks that it samples */
	bool sideband_at_exit;	   /* but only as it ends, when some may be gone */
	bool stamped_event_tracks; /* lost side-band records are charged to the stamped event */
	bool not_inherited;	   /* it says that the stamped event does not follow new tasks */
	bool other_events;	   /* its rings hold samples of other events too */
	bool defers_callchains;	   /* and for each sample perhaps a record of its call chain */
	bool uses_pmu;		   /* one of its events is the hardware's */
	u64 time_unit;		   /* the nanoseconds in one of its times; 0 for 1 */
	u64 period;		   /* if above 1, only every so-manyth event is sampled */
};

enum record_kind {
	RECORD_SAMPLE,	     /* of the event that carries stamps */
	RECORD_COUNT,	     /* "count" such events, not shown one by one */
	RECORD_LOST,	     /* a ring dropped "count" records of any kind */
	RECORD_LOST_TOTAL,   /* at exit: one event lost "count" in all; the same drops as above */
	RECORD_LOST_FURTHER, /* "count" samples dropped before or after the ring */
	RECORD_ROUND,	     /* the recorder has been through every ring once more */
	RECORD_FORK,
	RECORD_COMM,
	RECORD_MMAP,
	RECORD_OTHER,
};

struct record {
	enum record_kind kind;
	u32 pid, tid; /* 0 if not known; in side-band, the task that is described */
	u32 parent_pid;
	int cpu;   /* -1 if not known */
	int ring;  /* any number that tells a stream's rings apart; -1 if not known */
	u32 size;  /* bytes that it took up in its ring */
	u64 time;  /* 0 if not known */
	u64 place; /* its byte offset or line number */
	u64 count;
	u64 writer;		/* RECORD_LOST: the id of an event of its ring; 0 if not known */
	bool of_stamped_event;	/* RECORD_LOST_TOTAL */
	bool mislabelled;	/* a sample whose content is not that of the event that it names */
	bool bad_weight;	/* a sample whose period is not the one that was asked for */
	u64 words[STAMP_WORDS]; /* RECORD_SAMPLE: as stamp__read() takes them */
};

#endif
