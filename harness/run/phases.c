// SPDX-License-Identifier: GPL-2.0-only
/* The phases of a scenario: bursts of events, the faults around each, and the closing stamps. */
#include "run/run.h"

/* A seed makes a phase up to this fraction larger or smaller, to shift records in the rings. */
#define JITTER_DIVISOR 16
/* An opening backlog is this fraction of a phase. */
#define BACKLOG_DIVISOR 4

struct schedule {
	struct run *run;
	u64 phase, left, random;
	unsigned int closing_rounds;
};

#define fire(schedule, hook) fire_hook(schedule, offsetof(struct fault, hook))

/* Faults that disable or freeze the recorder come last, so that the others find it recording. */
static int turn_of(const struct fault *fault)
{
	return fault->freezes || fault->needs_a_live_recorder;
}

static void fire_hook(struct schedule *schedule, size_t hook_offset)
{
	for (int turn = 0; turn <= 1; turn++) {
		vec_for_each(injection, &schedule->run->injections) {
			fault_hook *hook = *(fault_hook *const *)((const char *)injection->fault +
								  hook_offset);

			if (hook && turn_of(injection->fault) == turn &&
			    injection__hits(injection, schedule->phase))
				hook(schedule->run, injection);
		}
	}
}

static u64 next_burst(struct schedule *schedule)
{
	const struct scenario *scenario = &schedule->run->plan->scenario;
	u64 phases_left = scenario->phases - schedule->phase + 1;
	u64 even = scenario->events / scenario->phases, swing = even / JITTER_DIVISOR;
	u64 burst = schedule->left / phases_left;

	if (scenario->seed && phases_left > 1)
		burst = MIN(burst - MIN(swing, burst) +
				    random_next(&schedule->random) % (2 * swing + 1),
			    schedule->left);
	schedule->left -= burst;
	return burst;
}

static void announce_injections(struct schedule *schedule, u64 burst)
{
	struct strv names __strv = {};

	vec_for_each(injection, &schedule->run->injections) {
		injection->burst = burst;
		if (injection__hits(injection, schedule->phase))
			strv__add(&names, injection->fault->name);
	}
	schedule->run->faults = names.len ? text__adopt(strv__join(&names, " ")) : NULL;
}

static void between_phases(struct run *run)
{
	run__catch_up(run);
	if (run->plan->destination.switches_on_signal) {
		/* A file that a fault has asked for must not be taken for the one that we do. */
		run__gather_series(run);
		run__switch_file(run);
	}
	run__gather_series(run);
	run__next_run(run);
	run__checkup(run);
}

static bool sees_all_that_the_witness_does(const struct run *run)
{
	const struct plan *plan = run->plan;

	return run->demand == DEMAND_REQUIRED && run->state == RUN_RECORDING &&
	       !run->plan->terms.may_quit && !plan->scope.system_wide && !plan->scope.no_inherit &&
	       !plan->scope.only_cpus.len && !plan->scope.own_events &&
	       !run->plan->scenario.duration;
}

static void run_phase(struct schedule *schedule)
{
	struct run *run = schedule->run;
	u64 burst = next_burst(schedule);

	announce_injections(schedule, burst);
	fire(schedule, before);
	if (!run__is_over(run)) {
		u64 unstamped = run__unstamped_so_far(run);

		ledger__burst(run->ledger, burst);
		fire(schedule, during);
		run__close_window(run);
		if (sees_all_that_the_witness_does(run))
			run->witness.unstamped_least += run__unstamped_so_far(run) - unstamped;
	}
	fire(schedule, after);
	if (schedule->phase == run->plan->scenario.phases && !schedule->closing_rounds)
		run__ask_to_stop(run, 0);
	fire(schedule, release);
	run->faults = NULL;
	if (run->state != RUN_STOPPING)
		between_phases(run);
}

/* Events that wait for a stopped reader cannot race with it, so no such race can excuse them. */
static void open_with_backlog(struct schedule *schedule)
{
	struct run *run = schedule->run;
	u64 burst = schedule->left / run->plan->scenario.phases / BACKLOG_DIVISOR;

	if (!burst || !run__is_recording(run))
		return;
	schedule->left -= burst;
	run__stall(run);
	run__burst(run, burst);
	run__resume(run);
	run__catch_up(run);
}

static unsigned int count_closing_rounds(const struct run *run)
{
	vec_for_each(injection, &run->injections) {
		if (injection->at_end && run->plan->pacing.totals_at_exit)
			return 0;
	}
	return 1 + run->plan->pacing.extra_closing_rounds;
}

void run__phases(struct run *run)
{
	const struct scenario *scenario = &run->plan->scenario;
	struct schedule schedule = { run, .random = scenario->seed,
				     .closing_rounds = count_closing_rounds(run) };
	bool closes = !run->plan->terms.overwrite && !run->plan->pacing.no_ring;
	/* Without totals, loss is announced only by the next sample in its ring. */
	u64 repeats = run->plan->destination.source.lost_totals ? 1 : run__rounds_to_sample(run);
	u64 closing = closes * schedule.closing_rounds * repeats * run__closing_stamps(run);

	/* The closing stamps are among the events that were asked for. */
	schedule.left = scenario->events > closing ? scenario->events - closing : scenario->events;
	if (run->plan->control.starts_disabled) {
		run->demand = DEMAND_FORBIDDEN;
		run__burst(run, scenario->events / scenario->phases);
		run__command(run, "enable");
		run->demand = DEMAND_REQUIRED;
	}
	if (run->plan->pacing.opens_with_backlog)
		open_with_backlog(&schedule);
	for (schedule.phase = 1; schedule.phase <= scenario->phases; schedule.phase++) {
		if (run__is_recording(run))
			run_phase(&schedule);
	}
	if (!run__is_recording(run))
		return;
	run__observe(run, course, .closed = true);
	for (unsigned int i = 0; closes && i < schedule.closing_rounds; i++) {
		for (u64 j = 0; j < repeats; j++)
			run__closing_round(run);
		/* One that counts at exit is left to find the last stamps as it drains. */
		if (!run->plan->pacing.totals_at_exit || run->plan->terms.may_quit ||
		    run->state == RUN_MAY_FAIL)
			run__catch_up(run);
	}
}
