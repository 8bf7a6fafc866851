/* SPDX-License-Identifier: GPL-2.0-only */
/* What the harness did and saw while the recorder ran: the other half of the evidence. */
#ifndef EVIDENCE_HISTORY_H
#define EVIDENCE_HISTORY_H

#include "util/text.h"

/* In place of a bound that could not be had. */
#define UNBOUNDED UINT64_MAX

/* What a sound recorder owes for an event. */
enum demand {
	DEMAND_REQUIRED,  /* recorded, or counted as lost */
	DEMAND_CLOSING,	  /* required only where the recorder can count loss at the very end */
	DEMAND_EDGE,	  /* recording began or ended meanwhile: may be absent */
	DEMAND_FORBIDDEN, /* not asked for: must be absent */
};

/* One stream's part in a window. It begins where its span in the window before ends. */
struct span {
	u64 end;
	u32 pid, tid; /* 0 where short-lived tasks stamped */
	int cpu;      /* -1 unless it was pinned */
	enum demand demand;
};

/* The time from one parking of the streams to the next. */
struct window {
	struct span *spans; /* one a stream */
	const char *faults; /* that struck in it, or NULL */
};

/* One call of perf_event_open() by the recorder. */
struct event_open {
	int target, cpu, group_fd;
	int leader; /* the index of the open event that group_fd was, or -1 */
	u64 event;  /* equal for opens of the same event */
	int result;
	bool closed; /* by the time that the recorder was ready */
};

/* glibc extends its heap by this much, so a smaller rise need not be one. */
#define HEAP_STEP_KB 128

/* The recorder, each time that it had caught up. */
struct checkup {
	u64 emitted;
	u64 resident_kb;
	unsigned int descriptors;
};

struct ending {
	bool was_ready;
	bool asked; /* to stop */
	int asked_signal;
	const char *hung;	       /* what it never did */
	int status;		       /* from waitpid(), unless it hung */
	bool may_quit;		       /* the scenario lets it stop by itself, without an error */
	bool may_fail;		       /* a fault lets it stop, with a clear error */
	bool killed_its_child;	       /* and so may take on that signal */
	int excused_signal;	       /* the usual death under this fault */
	const char *silent_exit_means; /* where this recorder has only one way to quit unasked */
	double spun;		       /* CPU seconds that it burned with nothing to read */
	char *log;		       /* its standard error */
};

struct history {
	VEC(struct window) windows;
	u64 cpus;	     /* that the workload could use */
	bool moved;	     /* pinned streams changed CPU */
	bool tasks_ended;    /* some of the workload's resident ones, before the recorder did */
	bool threads_exited; /* some of those, while the rest went on */
	u64 execs;	     /* times that the workload replaced its image */
	struct replug {
		int cpu;       /* that went offline and came back, or 0 */
		size_t window; /* the first after that */
	} replugged;

	u64 witnessed;	     /* events of the stamped kind, by the harness's own counter */
	u64 unstamped;	     /* at most this many of that kind bore no stamp */
	u64 unstamped_least; /* and at least this many of those were the recorder's to record */
	u64 sideband;	     /* at most this many side-band records were made */
	u64 kernel_lost;     /* by the recorder's own events, read behind its back */

	/* In a soak, the sums of the epochs before this one. The totals at exit include them. */
	struct earlier {
		u64 missing, reported, unstamped, sideband;
	} earlier;

	u64 ring_bytes;		/* 0 if not known */
	bool rings_per_thread;	/* and not one for each CPU */
	bool overwrite;		/* its rings keep only the newest events */
	bool snapshots_race;	/* and were read at moments not of our choosing */
	bool holds_back;	/* it was told to leave data in a ring from round to round */
	bool fits, flat_memory; /* as in the scenario */

	VEC(struct event_open) opens;
	int victim; /* a thread that was ended during attach, or 0 */
	VEC(struct checkup) checkups;
	struct ending ending;
	char *kernel_log;
	bool whole_kernel_is_ours; /* in a guest, every warning is */
};

#endif
