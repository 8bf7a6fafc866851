/* SPDX-License-Identifier: GPL-2.0-only */
/* What a recorder yielded, in terms that do not depend on its output format. */
#ifndef EVIDENCE_RECORD_H
#define EVIDENCE_RECORD_H

#include "evidence/carriers/carrier.h"

/* The formats that any recorder may write. Each is the name of a decoder. */
#define FORMAT_PERF_DATA "perf.data"
#define FORMAT_LINES "lines"
#define FORMAT_PATTERNS "patterns"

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
	RECORD_SOURCE, /* the records that follow come from another source */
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
