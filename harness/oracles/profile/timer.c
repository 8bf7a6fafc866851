// SPDX-License-Identifier: GPL-2.0-only
/* The timer's samples and the records of switches, against the workload's own readings. */
#include <time.h>

#include "oracles/profile/profile.h"

struct interval {
	u64 from, to;
};

/* Empty if the workload did not read the recording's clock. */
static struct interval interval_of(const struct truth *truth, const struct visit *visit)
{
	if (truth->evidence->host.shifts_time)
		return (struct interval){};
	if (truth->clock == CLOCK_MONOTONIC_RAW)
		return (struct interval){ visit->raw_from, visit->raw_to };
	return truth->clock == CLOCK_MONOTONIC ? (struct interval){ visit->from, visit->to } :
						 (struct interval){};
}

static bool is_on_time(const struct truth *truth, const struct true_sample *sample)
{
	for (size_t i = 0; i < sample->place->nr_visits; i++) {
		struct interval interval = interval_of(truth, &sample->place->visits[i]);

		if (!interval.to || (sample->time >= interval.from && sample->time <= interval.to))
			return true;
	}
	return false;
}

static void check_samples(const struct viewing *viewing)
{
	const struct truth *truth = viewing->truth;
	struct violations times = {}, stamps = {};

	vec_for_each(sample, &truth->samples) {
		const struct visit *visit =
			sample->spins && sample->is_timer ? sample->place->visits : NULL;

		if (visit && !is_on_time(truth, sample))
			violations__add(
				&times,
				"task %u has one at %lu in the scene '%s', which lasted from %lu to %lu",
				sample->tid, sample->time, visit->scene,
				interval_of(truth, visit).from, interval_of(truth, visit).to);
		if (visit && (sample->has_wrong_stamp || sample->pid != visit->pid))
			violations__add(&stamps, "task %u has one at %lu in the scene '%s'",
					sample->tid, sample->time, visit->scene);
	}
	viewing__report(viewing, &times, KIND_WRONG_SAMPLE, "time",
			"has samples at times when their task was elsewhere");
	viewing__report(viewing, &stamps, KIND_WRONG_SAMPLE, "registers",
			"has samples whose registers or process are not their task's");
}

/*
 * A timer fires once in each period, plus once for a late tick before the visit and once at its
 * very start. The kernel swaps the timers of related tasks, so that a visit may meet one for each
 * stream and one for each stream's child, each with a period that is all but over. A timer that is
 * late skips periods, so there is no lower bound.
 */
static u64 most_samples(const struct truth *truth, const struct place *place, u64 spacing)
{
	u64 most = 0;

	for (size_t i = 0; i < place->nr_visits; i++)
		most += (place->visits[i].to - place->visits[i].from) / spacing + 2 +
			2 * (u64)truth->evidence->ledger->streams;
	return most;
}

static void check_rate(const struct viewing *viewing)
{
	const struct truth *truth = viewing->truth;
	struct tally {
		const struct true_sample *first;
		u64 samples;
	} *tallies __free = xcalloc(truth->places.len + 1, sizeof(*tallies));
	struct violations excess = {};

	/* Of several timers, the first to fire there is counted. */
	vec_for_each(sample, &truth->samples) {
		struct tally *tally = sample->place && sample->is_timer && sample->spacing ?
					      &tallies[sample->place - truth->places.at] :
					      NULL;

		if (tally && !tally->first)
			tally->first = sample;
		if (tally)
			tally->samples += sample->timer == tally->first->timer;
	}
	for (const struct tally *tally = tallies; tally < tallies + truth->places.len; tally++) {
		const struct true_sample *first = tally->first;

		if (first && tally->samples > most_samples(truth, first->place, first->spacing))
			violations__add(&excess,
					"task %u has %lu in the scene '%s', where at most %lu fit",
					first->tid, tally->samples, first->place->visits->scene,
					most_samples(truth, first->place, first->spacing));
	}
	viewing__report(viewing, &excess, KIND_WRONG_TOTAL, "rate",
			"has places with more timer samples than their time allows");
}

static void check_switches(const struct viewing *viewing)
{
	const struct truth *truth = viewing->truth;
	struct violations wrong = {};

	vec_for_each(visit, &truth->visits) {
		struct interval interval = interval_of(truth, visit);
		u64 recorded = moments__from(&truth->switches,
					     (struct moment){ visit->tid, interval.to + 1 }) -
			       moments__from(&truth->switches,
					     (struct moment){ visit->tid, interval.from });

		if (interval.to && !visit->is_child &&
		    (recorded < visit->switches_least || recorded > visit->switches_most))
			violations__add(
				&wrong,
				"task %u has %lu in the scene '%s', and counted from %lu to %lu itself",
				visit->tid, recorded, visit->scene, visit->switches_least,
				visit->switches_most);
	}
	viewing__report(viewing, &wrong, KIND_WRONG_TOTAL, "switches",
			"has visits with a wrong number of switch records");
}

void profile__check_recording(const struct viewing *viewing)
{
	const struct truth *truth = viewing->truth;

	check_samples(viewing);
	check_rate(viewing);
	if (truth->tracks_switches && truth->visits.len && interval_of(truth, truth->visits.at).to)
		check_switches(viewing);
	else if (truth->tracks_switches)
		result__note(
			viewing->result,
			"switch records are counted only under -k CLOCK_MONOTONIC or CLOCK_MONOTONIC_RAW");
}
