/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a run can write into its evidence. Each struct is one type of line in the log,
 * and evidence/schema.c lists its fields. Zero always means "not so" or "not known".
 */
#ifndef EVIDENCE_OBSERVATIONS_H
#define EVIDENCE_OBSERVATIONS_H

#include "evidence/record.h"
#include "evidence/result.h"

/* In place of a bound that could not be had. */
#define UNBOUNDED UINT64_MAX

/* Known before the run. */

struct subject {
	const char *recorder;
	const char *version, *options; /* of perf, if that is what runs */
	const char *uses;	       /* the long names of those options, between spaces */
	bool is_system_wide; /* by a command line of the user's, whatever the scenario's target */
	bool is_stand_in; /* --recorder put it in perf's place, so perf's known bugs do not apply */
	bool extended_registers; /* its options stand for registers that only the PMU can sample */
	u64 ids;		 /* that each of its events has: one for each task on each CPU */
};

struct host {
	const char *kernel;
	bool is_guest;	     /* then every warning of its kernel is ours */
	bool shifts_time;    /* a time namespace does, for us and not for the events */
	u64 kernel_text;     /* an address in its code, if the recorder can see that too */
	bool limits_locking; /* to an allowance that this user's other processes draw on too */
	u64 sample_rate;     /* the kernel's limit, before the recorder started */
};

/* What sets this recorder apart when its output is judged. */
struct terms {
	u64 ring_bytes;	       /* 0 if not known */
	u64 rings;	       /* at most this many */
	bool rings_per_thread; /* and not one for each CPU */
	bool overwrite;	       /* its rings keep only the newest events */
	bool unpaced;	       /* and are read at moments not of our choosing */
	bool holds_back;       /* it was told to leave data in a ring from round to round */
	u64 flush_bytes;       /* until there is this much; 0 if not known */
	u64 period;	       /* that it was told to sample with */
	bool inherits_if_able; /* only its recording says whether it follows new tasks */
	bool launches;	       /* the workload */
	bool has_child;	       /* that or another program, which it kills as it ends */
	bool may_quit;	       /* it was told to stop by itself at some point */
	bool user_wrote_it;    /* its command line, which may then be wrong */
	bool user_selects;     /* and it names its own events, perhaps not ours */
	bool to_pipe;
	bool samples_profile; /* with a timer, and perf's readers are asked to show that */
	bool copies_rings;    /* its recording is what they held, and it drains them as it ends */
	bool no_stamps;	      /* it selects no stamped event, so all rests on the tap */
	bool keeps_urgent_rings; /* those it reads for its own ends, and does not record */
	const char *pmu_lack;	 /* with no stamps: why our own probe could not sample cycles */
	bool makes_up_samples;	 /* of a BPF program's */
	bool must_overflow;	 /* or the path was not reached */
	const char *must_fail;	 /* the fault that was not reached unless the recorder fails */
	const char *silent_exit_means; /* where this recorder has only one way to quit unasked */
};

/* What its options promise. Each text is that option as the recorder spells it, if it was given. */
struct promises {
	const char *compression, *directory, *group_counts;
	const char *clock;
	int clock_id;	    /* -1 for any but the default */
	const char *period; /* that of the terms */
	const char *call_chain;
	bool user_frames;
	const char *stack;
	u64 stack_bytes;
	const char *file_size; /* at which the next of a series begins */
	u64 file_bytes;
	bool files_end_early; /* for other causes too */
	const char *size_limit;
	u64 limit_bytes;
	const char *ring;			   /* of the size in the terms */
	u64 delay_ms;				   /* before it records */
	const char *intervals, *per_thread, *json; /* of a counter */
	u64 runs;				   /* of which it shows the mean */
	bool true_header;			   /* it is perf record's own */
	bool groups;				   /* some events stay in one */
	u32 level;				   /* of compression; 0 if not known */
	const char *no_compression, *no_build_ids, *all_build_ids, *time_bounds;
	const char *cgroups, *namespaces; /* that exist are described */
	const char *unchecked; /* the options and events that nothing holds it to, between spaces */
};

/* What an option promises of an event's perf_event_attr: that (field & mask) == value. */
struct asked {
	const char *option;
	const char *event; /* a tracepoint or a software event; NULL if any may keep the promise */
	const char *field; /* NULL if the event need only be there */
	u64 mask, value;
};

/* One of a description's patterns. */
struct pattern {
	const char *line; /* the type of line that it takes; NULL for one to ignore */
	const char *text;
};

/* In a soak, the epochs before this one. The recorder's totals at exit include them. */
struct earlier {
	u64 epochs, emitted, recorded, reported, unstamped, sideband;
	double seconds;
	bool showed_known_bugs; /* the first such epoch is kept, in EVIDENCE_KNOWN_EPOCH */
};

/* Seen during the run. */

/* What a sound recorder owes for an event. */
enum demand {
	DEMAND_REQUIRED,  /* recorded, or counted as lost */
	DEMAND_CLOSING,	  /* required only where the recorder can count loss at the very end */
	DEMAND_EDGE,	  /* recording began or ended meanwhile: may be absent */
	DEMAND_FORBIDDEN, /* not asked for: must be absent */
};

/* The time from one parking of the streams to the next. A span for each stream follows it. */
struct window {
	const char *faults; /* that were injected in it */
	bool stalled;  /* the recorder was stopped from before its first event to after its last */
	u64 closed_ns; /* by CLOCK_MONOTONIC, with the streams parked */
};

/* One stream's part in a window. It begins where its span in the window before ends. */
struct span {
	u64 end;
	u32 pid, tid; /* 0 where short-lived tasks stamped */
	int cpu;      /* -1 unless it was pinned */
	enum demand demand;
};

/* One call of perf_event_open() by the recorder. */
struct event_open {
	int target, cpu, group_fd;
	int leader; /* the index of the open event that group_fd was, or -1 */
	u64 event;  /* equal for opens of the same event */
	int result;
	bool closed; /* by the time that the recorder was ready */
	bool target_died;
};

#define SOAK_QUARTERS 4

/* The recorder, each time that it had caught up; and in a soak, after each quarter. */
struct checkup {
	u64 emitted;
	u64 resident_kb;
	u32 descriptors;
};

/* A size of ring that the recorder had mapped when it was ready, without the control page. */
struct mapping {
	u64 bytes;
};

/* The name of the copy of the call tree that no file holds. */
#define TREE_GENERATED "generated"

/* A file that holds a copy of the call tree. Its symbols begin with its name and "_". */
struct object {
	const char *name, *path, *build_id;
};

/* A task's stay in a leaf of the call tree. With the same task and leaf, frames and name are the
 * same. */
struct visit {
	const char *scene, *comm;
	const char *frames; /* "LEAF CALLER+RETURN_OFFSET ...", up to the root */
	u32 pid, tid;
	bool is_child; /* of the stream, which took the readings */
	u64 leaf;      /* its address */
	u32 leaf_bytes;
	u32 spin_from, spin_to;	      /* the offsets in it between which the stack is complete */
	u32 leaf_stack, branch_stack; /* the bytes of a frame */
	u64 stamp;		      /* in r14; r15 has the number of frames */
	u64 from, to;		      /* by CLOCK_MONOTONIC */
	u64 raw_from, raw_to;
	u64 switches_least, switches_most; /* between the readings of either clock */
};

/* A thread and an executable map, as /proc showed them before the recorder started. */
struct thread {
	u32 tid;
	const char *comm;
};

struct segment {
	u32 pid;
	u64 start, end, offset;
	const char *path;
	bool has_build_id;
};

/* What a recording's header must say, in the words of "perf report --header". */
struct feature {
	const char *name, *value;
};

/* What became of the workload. */
struct course {
	u64 cpus;	      /* that it could use */
	bool moved;	      /* pinned streams changed CPU */
	bool tasks_ended;     /* some of its resident ones, before the recorder did */
	bool threads_exited;  /* some of those, while the rest went on */
	int victim;	      /* a thread that was ended during attach */
	int replugged_cpu;    /* that went offline and came back */
	u64 replugged_window; /* the first after that */
	bool unpaced;	      /* a fault had rings read while the streams ran */
	bool closed;	      /* the phases were over before the recorder was told to stop */
	u64 safe_windows;     /* that the recorder answers for even if it stops by itself */
};

/* What became of the recorder. */
struct ending {
	const char *command; /* NULL if it never started */
	bool was_ready;
	double seconds_to_start; /* at most */
	bool asked;		 /* to stop */
	int asked_signal;
	bool goes_on;	       /* this is an epoch of a soak, and not its last */
	const char *hung;      /* what it never did */
	int status;	       /* from waitpid(), unless it hung */
	bool may_fail;	       /* a fault lets it stop, with a clear error */
	bool is_misused;       /* so any words will do for that error */
	int child_status;      /* of the program that it launched, if that failed */
	bool passes_status_on; /* as its own, and must */
	int excused_signal;    /* the usual death under this fault */
	double spun;	       /* CPU seconds that it burned with nothing to read */
};

/* What it said, as its adapter understands it. Each text is one line of its own words. */
struct messages {
	const char *heap;	/* a report of a damaged heap */
	const char *parse;	/* it could not parse what it took from a ring */
	const char *error;	/* one that is known to mean that it has failed */
	const char *last_words; /* that, or anything else that sounds like trouble */
	const char *last_lines; /* whatever they are */
	u64 files_finished;
	u64 names_repeated;  /* of those, each that has the name of the one before */
	bool reached_limit;  /* and so stops by itself */
	bool maps_timed_out; /* it gave up reading those of a process */
	bool cannot_lock;    /* its rings */
	const char
		*refusal; /* of its command line, for anything but an option that it should have */
};

/* The figures with which it sums its recording up. */
struct claims {
	bool has_bytes, has_wakeups;
	u64 bytes; /* to a thousandth of a megabyte */
	u64 samples, wakeups;
};

/* By the harness's own counter of the stamped event. */
struct witness {
	bool counted;
	u64 events;
	u64 unstamped;	     /* at most this many of that kind bore no stamp */
	u64 unstamped_least; /* and at least this many of those were the recorder's to record */
	u64 sideband;	     /* at most this many side-band records were made */
};

struct kernel {
	bool counted_loss;
	u64 lost; /* by the recorder's own events, read behind its back */
	const char *log;
	u64 mappings, failed_mapping; /* of a ring, each with a second one: how many were due, and
					 which was refused */
	bool hung;		      /* a guest's, which then leaves no other evidence */
	const char *crashed;
	u64 events;	 /* that the workload of an experiment emitted */
	u64 sample_rate; /* its limit, at the end */
};

/* By the tap, of all the rings. */
struct tapping {
	const char *lack; /* why it could not be had, with the way round */
	bool whole_cpus;
	bool timed;	     /* every record has a time */
	bool out_of_room;    /* for its copies, so from some point on it only counted */
	bool counted_loss;   /* the kernel did, for each of the recorder's events: */
	u64 lost_owed, lost; /* before the recorder can have read those counts, and at the end */
	u64 threads;	     /* for which it opened events */
	bool thread_dropped; /* and one was gone when it tried */
	bool saw_every_call; /* of the recorder's, and so knows: */
	u64 between_calls;   /* the bytes that the kernel wrote while a thread of it was in none */
};

/* An event that writes to a watched recorder's rings. */
struct recorded_event {
	const char *attr; /* as it was opened, in hexadecimal */
	u64 id;		  /* 0 if not known */
};

/* What was seen of a watched command, and of its recorder's start. */
struct launch {
	int status;		 /* of the whole command, which may be a script */
	bool is_perf;		 /* the recorder, and was told to read rings */
	bool child_ended;	 /* the recorder reaped its program */
	int exec_error;		 /* which could not be run */
	u64 refused_bytes;	 /* of a ring that the kernel would not map, */
	int map_error;		 /* with this errno */
	const char *events_lack; /* why we cannot open an event ourselves */
};

/* A further recorder of a watched command, which is not tapped. */
struct other_recorder {
	const char *command;
	int status, child_status;
};

/* One ring, whose copy is the file of the same number. Places count the bytes before them. */
struct ring {
	int cpu, target; /* as perf_event_open() took them */
	u64 bytes;
	bool is_urgent; /* it wakes its reader for every byte */
	u64 owed;	/* the head when the recorder was last known to be recording */
	u64 tail, head; /* at the end */
};

/* Another program's reading of one source. */
struct reader {
	const char *name, *program; /* "report", "perf report" */
	enum reader_shows {
		SHOWS_SAMPLES, /* how many there are */
		SHOWS_DIGEST,  /* that, and the thread and time of each */
		SHOWS_EXITS,   /* how many of the workload's events have a duration */
		SHOWS_COUNT,   /* what the recorder counted */
		SHOWS_COPY,    /* the next source, which then stands in for this one, unless it is
				  damaged */
		/* Those from here on are judged by their text, against the workload's visits. */
		SHOWS_FRAMES,	/* each sample, as "perf script" does */
		SHOWS_SELF,	/* the samples in each thread and symbol */
		SHOWS_CHILDREN, /* and the share of each with all that it called */
		SHOWS_BUILD_IDS,
		SHOWS_HEADER,
		SHOWS_FOLDED, /* how often each stack was seen */
	} shows;
	u64 source;
	bool ungroups; /* it was told to show the members of a group apart */
	bool hung;
	int status;
	const char *complaint;
	u64 count, digest;
	const char *printed; /* the file of the evidence that has its output, if that is judged */
};

/*
 * Something that an experiment got from the kernel, or the effect of an option on the recorder,
 * and the range in which a sound one stays.
 */
struct measure {
	const char *name; /* one word, for lists of known bugs; or the option */
	const char *what; /* a plural, for people */
	u64 least, got, most;
};

/* The known bugs whose reproducers were run after the case, by their names, between spaces. */
struct reproducers {
	const char *shown, *absent;
};

/* The last line of the run itself. */
struct finish {
	bool done;
	const char *reason; /* if set, the run was given up, with this verdict */
	enum verdict verdict;
};

#endif
