/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A fault is a mishap that we inject, to make a rare path happen every time.
 * A scenario names its faults as
 * NAME[=ARGUMENT][@MOMENT], where the moment is a phase: start, middle, end, all
 * or a number from 1. At "end", the recorder is stopped with no closing stamps.
 */
#ifndef PLAN_FAULT_H
#define PLAN_FAULT_H

#include "base/proc/tracer.h"
#include "evidence/scenario.h"

struct run;

struct injection;

typedef void fault_hook(struct run *run, struct injection *injection);

struct fault {
	const char *name;
	const char *summary;
	const char *owes;	 /* what a sound recorder does under it */
	const char *moment;	 /* its default; NULL if it is injected while the recorder starts */
	const char *argument;	 /* its default; NULL if it takes none */
	bool overflows;		 /* it has done its job only if a ring overflows */
	bool must_stop_recorder; /* it has done its job only if the recorder fails */
	bool freezes; /* the recorder cannot answer under it, so it sets in after the others */
	bool needs_a_live_recorder; /* after the burst, so it cannot share a phase with those */
	bool stops;		    /* it ends the recorder with its rings as they are */
	bool intrusive;
	bool is_in_options; /* so those that conflict are passed on to the recorder */
	const char *needs;  /* of the machine, by name, between spaces */
	bool needs_pipe, needs_control, needs_series, needs_attach, needs_launch;
	bool needs_threads; /* two or more, in one process */

	/* All are optional. The words of its error are what the argument should be. */
	int (*check_argument)(const char *argument);
	fault_hook *prepare;				       /* nothing runs yet */
	fault_hook *approach;				       /* the recorder is about to start */
	int (*in_recorder)(const struct injection *injection); /* in its process, before exec */
	void (*at_open)(struct run *run, struct injection *injection,
			const struct traced_open *open);
	fault_hook *at_work; /* with at_open: it has begun to read its rings */
	fault_hook *started; /* it is ready, or has failed to be */
	/* Around each phase in which it is injected: */
	fault_hook *before, *during, *after;
	fault_hook *release; /* at the end, after the recorder has been told to stop */
	fault_hook *ended;   /* the recorder has, and its recording has not been read yet */
};

DECLARE_REGISTRY(fault);

/* A fault as one scenario uses it. */
struct injection {
	const struct fault *fault;
	const char *argument;
	u64 phase; /* from 1; 0 for every phase */
	bool at_end;
	u64 burst; /* the events of the phase at hand */
	u64 state; /* the fault's own */
};

typedef VEC(struct injection) injection_list;

int injections__parse(injection_list *injections, const struct scenario *scenario);
bool injection__hits(const struct injection *injection, u64 phase);

/* For faults' own use. */
int fault__wants_number(const char *argument);
long injection__number(const struct injection *injection);

#endif
