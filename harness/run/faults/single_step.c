// SPDX-License-Identifier: GPL-2.0-only
/*
 * Whether a ring's head moves between two loads is up to the hardware: the same race is won once
 * in 4,000 events on one machine, and once in 500,000 on another. Here it always moves.
 */
#include "base/file.h"
#include "base/proc/stepper.h"
#include "base/proc/tasks.h"
#include "run/run.h"

/* A sleeper's watermark is not known, so its ring is filled in this many parts. */
#define NUDGES 16

struct stepping {
	struct run *run;
	pid_t recorder;
	u64 ring_events, emitted; /* in the fullest ring, at most */
	u64 size, writes;	  /* of its output */
};

/* That many from each stream. False once a ring may be full, for its head would then stand still.
 */
static bool emit(struct stepping *stepping, u64 events)
{
	struct run *run = stepping->run;

	run__order_all(run, ORDER_BURST, events);
	stepping->emitted +=
		events * (run->plan->terms.rings_per_thread ? 1 : run->ledger->streams);
	return stepping->emitted < stepping->ring_events;
}

static bool has_written(struct stepping *stepping)
{
	u64 before = stepping->size;

	stepping->size = dir__bytes(stepping->run->output) + dir__bytes(stepping->run->printed);
	return stepping->size != before;
}

static bool at_step(void *context)
{
	struct stepping *stepping = context;
	/* The most that one pass takes: the end and the beginning of each ring, and a round's mark.
	 */
	u64 pass_writes = 2ULL * stepping->run->ledger->streams + 1;

	stepping->writes += has_written(stepping);
	return stepping->writes <= pass_writes && emit(stepping, 1);
}

static bool at_wait(void *context)
{
	struct stepping *stepping = context;
	struct activity activity;

	tasks__own_activity(stepping->recorder, &activity);
	return activity.asleep < activity.threads ||
	       emit(stepping, stepping->ring_events / NUDGES + 1);
}

static void step_through_a_pass(struct run *run, struct injection *injection)
{
	const struct plan *plan = run->plan;
	struct stepping stepping = { run, tasks__event_holder(run->recorder.pid),
				     (plan->terms.ring_bytes ?: USUAL_RING_BYTES) /
					     plan->carrier->sample_bytes };
	int err;

	has_written(&stepping);
	err = stepper__run(&(struct stepper){ at_step, at_wait, &stepping }, stepping.recorder);
	if (stepping.emitted >= stepping.ring_events)
		run__abandon(run, VERDICT_SKIP,
			     "the recorder did not write out a pass before its ring could be full");
	/* One that has died on the way is judged for that. */
	if (err && err != -ECHILD && !run__has_ended(run))
		run__abandon(run, VERDICT_SKIP, "cannot step the recorder: %s", strerror(-err));
}

static const struct fault single_step = {
	.name = "single-step",
	.summary = "each stream emits after each instruction of the recorder, for a whole pass",
	.owes = "take each event once, and end no round too early",
	.moment = "middle",
	.needs = "ptrace",
	.needs_a_live_recorder = true,
	.before = step_through_a_pass,
};
REGISTER(fault, single_step);
