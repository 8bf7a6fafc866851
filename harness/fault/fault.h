/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A fault makes a rare path happen every time. A scenario names its faults as
 * NAME[=ARGUMENT][@MOMENT], where the moment is a phase: start, middle, end, all
 * or a number from 1. At "end", the recorder is stopped with no closing stamps.
 */
#ifndef FAULT_FAULT_H
#define FAULT_FAULT_H

#include "stage/stage.h"

struct strike;

typedef void fault_hook(struct stage *stage, struct strike *strike);

struct fault {
	const char *name;
	const char *summary;
	const char *owes;     /* what a sound recorder does under it */
	const char *moment;   /* its default; NULL if it strikes while the recorder starts */
	const char *argument; /* its default; NULL if it takes none */
	bool overflows;	      /* it has done its job only if a ring overflows */
	bool must_bite;	      /* it has done its job only if the recorder fails */
	bool freezes; /* the recorder cannot answer under it, so it sets in after the others */
	bool needs_a_live_recorder; /* after the burst, so it cannot share a phase with those */
	bool intrusive;
	bool needs_pipe, needs_control, needs_series, needs_attach;
	bool needs_threads; /* two or more, in one process */

	/* All are optional. Returns NULL, or what the argument should be. */
	const char *(*refuse)(const char *argument);
	fault_hook *prepare;				 /* nothing runs yet */
	fault_hook *approach;				 /* the recorder is about to start */
	int (*in_recorder)(const struct strike *strike); /* in its process, before exec */
	void (*at_open)(struct stage *stage, struct strike *strike, const struct traced_open *open);
	fault_hook *at_work; /* with at_open: it has begun to read its rings */
	fault_hook *started; /* it is ready, or has failed to be */
	/* Around each phase in which it strikes: */
	fault_hook *before, *during, *after;
	fault_hook *release; /* at the end, after the recorder has been told to stop */
};

DECLARE_REGISTRY(fault);

/* A fault as one scenario uses it. */
struct strike {
	const struct fault *fault;
	const char *argument;
	u64 phase; /* from 1; 0 for every phase */
	bool at_end;
	u64 burst; /* the events of the phase at hand */
	u64 state; /* the fault's own */
};

typedef VEC(struct strike) strike_list;

/* NULL, or what is wrong with the scenario's faults, for the caller to free. */
char *strikes__parse(strike_list *strikes, const struct scenario *scenario);
bool strike__hits(const struct strike *strike, u64 phase);
/* Why the fault cannot be used on that recorder or scenario, or NULL. */
const char *strike__misfit(const struct strike *strike, const struct scenario *scenario,
			   const struct habits *habits);

/* For faults' own use. */
const char *fault__wants_number(const char *argument);
long strike__number(const struct strike *strike);
/* From here on the recorder may stop with a clear error, and answers only for the past. */
void fault__doom(struct stage *stage);
/* A hook: the recorder may refuse to start, with a clear error. */
void fault__allow_refusal(struct stage *stage, struct strike *strike);
/* For in_recorder(): a resource limit that binds root too. */
int fault__limit(int resource, rlim_t most, unsigned long overriding_capability);

#endif
