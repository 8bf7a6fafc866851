// SPDX-License-Identifier: GPL-2.0-only
#include "run/play.h"

/* A seed makes a phase up to this fraction larger or smaller, to shift records in the rings. */
#define JITTER_DIVISOR 16

struct schedule {
	struct stage *stage;
	strike_list *strikes;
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
		vec_for_each(strike, schedule->strikes) {
			fault_hook *hook =
				*(fault_hook *const *)((const char *)strike->fault + hook_offset);

			if (hook && turn_of(strike->fault) == turn &&
			    strike__hits(strike, schedule->phase))
				hook(schedule->stage, strike);
		}
	}
}

static u64 next_burst(struct schedule *schedule)
{
	const struct scenario *scenario = schedule->stage->scenario;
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

static void announce_strikes(struct schedule *schedule, u64 burst)
{
	struct strv names __strv = {};
	char *label __free = NULL;

	vec_for_each(strike, schedule->strikes) {
		strike->burst = burst;
		if (strike__hits(strike, schedule->phase))
			strv__add(&names, strike->fault->name);
	}
	label = strv__join(&names, " ");
	schedule->stage->faults = names.len ? text__keep(label) : NULL;
}

static void between_phases(struct stage *stage)
{
	stage__catch_up(stage);
	if (stage->habits.switches_on_signal) {
		/* A file that a fault has asked for must not be taken for the one that we do. */
		stage__gather_series(stage);
		stage__switch_file(stage);
	}
	stage__gather_series(stage);
	stage__checkup(stage);
}

static bool sees_all_that_the_witness_does(const struct stage *stage)
{
	const struct habits *habits = &stage->habits;

	return stage->demand == DEMAND_REQUIRED && !stage->over && !stage->doomed &&
	       !stage->history.ending.may_quit && !habits->system_wide && !habits->no_inherit &&
	       !habits->only_cpus.len && !habits->own_events && !stage->scenario->duration;
}

static void run_phase(struct schedule *schedule)
{
	struct stage *stage = schedule->stage;
	u64 burst = next_burst(schedule);

	announce_strikes(schedule, burst);
	fire(schedule, before);
	if (!stage->over) {
		u64 unstamped = stage__unstamped_so_far(stage);

		ledger__burst(stage->ledger, burst);
		fire(schedule, during);
		stage__close_window(stage);
		if (sees_all_that_the_witness_does(stage))
			stage->history.unstamped_least +=
				stage__unstamped_so_far(stage) - unstamped;
	}
	fire(schedule, after);
	if (schedule->phase == stage->scenario->phases && !schedule->closing_rounds)
		stage__ask_to_stop(stage, 0);
	fire(schedule, release);
	stage->faults = NULL;
	if (!stage->history.ending.asked)
		between_phases(stage);
}

static unsigned int count_closing_rounds(const struct stage *stage, const strike_list *strikes)
{
	vec_for_each(strike, strikes) {
		if (strike->at_end && stage->habits.totals_at_exit)
			return 0;
	}
	return 1 + stage->habits.extra_closing_rounds;
}

void phases__run(struct stage *stage, strike_list *strikes)
{
	const struct scenario *scenario = stage->scenario;
	struct schedule schedule = { stage, strikes, .random = scenario->seed,
				     .closing_rounds = count_closing_rounds(stage, strikes) };
	bool closes = !stage->history.overwrite && !stage->habits.no_ring;
	u64 closing = closes * schedule.closing_rounds * stage__closing_stamps(stage);

	/* The closing stamps are among the events that were asked for. */
	schedule.left = scenario->events > closing ? scenario->events - closing : scenario->events;
	if (stage->habits.starts_disabled) {
		stage->demand = DEMAND_FORBIDDEN;
		stage__burst(stage, scenario->events / scenario->phases);
		stage__command(stage, "enable");
		stage->demand = DEMAND_REQUIRED;
	}
	for (schedule.phase = 1; schedule.phase <= scenario->phases; schedule.phase++) {
		if (!stage->over && !stage->history.ending.asked)
			run_phase(&schedule);
	}
	stage->unclosed = stage->history.ending.asked;
	for (unsigned int i = 0; closes && !stage->unclosed && i < schedule.closing_rounds; i++) {
		stage__closing_round(stage);
		/* One that counts at exit is left to find the last stamps as it drains. */
		if (!stage->habits.totals_at_exit || stage->history.ending.may_quit ||
		    stage->doomed)
			stage__catch_up(stage);
	}
}
