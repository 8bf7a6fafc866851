// SPDX-License-Identifier: GPL-2.0-only
#include "explore/draft.h"

#include "run/setup.h"

/* A stream that moves to another CPU in mid-burst must still overflow one of its two rings. */
#define OVERFLOW_FILL 250
/* What a pipe takes before its writer blocks, and how much more that is before compression. */
#define PIPE_BYTES (64ULL << 10)
#define BEST_COMPRESSION 16
/* A tool that has no ring gets the bursts of one this large. */
#define NOMINAL_RING (64ULL << 10)
/* So that every stream stamps in every phase, after jitter and the closing stamps. */
#define LEAST_BURST 8
#define MOST_BYTES (48ULL << 20)

struct sizes {
	u64 fill, sample_bytes;
};

static bool has_option(const struct setup *setup, const char *text)
{
	return setup->scenario.options && strstr(setup->scenario.options, text);
}

/* The smallest sample of each carrier: too small a guess only makes the burst larger. */
static u64 least_sample_bytes(enum carrier carrier)
{
	return carrier == CARRIER_SYSCALL ? 104 : 48;
}

/* What keeps a scenario within about half a second. */
static u64 most_events(const struct setup *setup)
{
	const struct scenario *scenario = &setup->scenario;

	if (streq(scenario->workload, "churn"))
		return 12000;
	if (!streq(scenario->workload, "storm") || !streq(scenario->tool, "record") ||
	    setup->carrier != CARRIER_SYSCALL || scenario->readers)
		return 40000;
	return 300000;
}

/* The bytes that one stream writes in one phase. */
static u64 burst_bytes(const struct setup *setup, u64 fill)
{
	u64 ring = setup->scenario.ring ? scenario__ring_bytes(setup->scenario.ring) : NOMINAL_RING;
	bool compressed = strv__has(&setup->plan.features, "zstd");
	u64 bytes = ring * fill / 100;

	vec_for_each(strike, &setup->strikes) {
		u64 overflow = ring * OVERFLOW_FILL / 100;

		if (strike->fault->needs_pipe)
			overflow += PIPE_BYTES * (compressed ? BEST_COMPRESSION : 1);
		if (strike->fault->overflows)
			bytes = MAX(bytes, overflow);
	}
	return bytes;
}

/* 0 if no number will do. */
static u64 count_events(const struct setup *setup, const struct sizes *sizes)
{
	u64 sample = least_sample_bytes(setup->carrier) + sizes->sample_bytes;
	u64 period = has_option(setup, "-c 3") ? 3 : 1;
	u64 burst = MAX(burst_bytes(setup, sizes->fill) / sample, LEAST_BURST) * period;
	u64 events = burst * setup->scenario.threads * setup->scenario.phases;

	/* A ring that no sample fits in never gets to announce its loss. */
	if (setup->scenario.ring && sample > scenario__ring_bytes(setup->scenario.ring))
		return 0;
	return events <= most_events(setup) && events * sample <= MOST_BYTES ? events : 0;
}

static bool assemble(const struct draft *draft, const struct reach *reach,
		     struct scenario *scenario, struct sizes *sizes)
{
	for (size_t i = 0; traits[i].name; i++) {
		const struct choice *choice = &traits[i].choices[draft->picks[i]];

		if (!trait__applies(&traits[i], draft)) {
			if (draft->picks[i])
				return false;
			continue;
		}
		if ((choice->whole_machine && !reach->whole_machine) ||
		    (choice->overlay.target && scenario->target))
			return false;
		scenario__overlay(scenario, &choice->overlay);
		sizes->fill += choice->fill;
		sizes->sample_bytes += choice->sample_bytes;
	}
	return true;
}

bool trait__applies(const struct trait *trait, const struct draft *draft)
{
	const char *tool = traits[0].choices[draft->picks[0]].overlay.tool;

	return !trait->tools || strstr(trait->tools, tool ? tool : "record");
}

bool draft__scenario(const struct draft *draft, const struct reach *reach,
		     struct scenario *scenario)
{
	struct sizes sizes = {};
	char *complaint __free = NULL;
	struct setup setup;

	*scenario = (struct scenario){ .name = "explore", .seed = draft->seed };
	if (!assemble(draft, reach, scenario, &sizes))
		return false;
	complaint = setup__make(&setup, scenario, reach->settings, !reach->tracepoints);
	scenario->events = complaint ? 0 : count_events(&setup, &sizes);
	setup__free(&setup);
	return scenario->events;
}

bool draft__contains(const struct draft *draft, const struct draft *other)
{
	for (size_t i = 0; traits[i].name; i++) {
		if (!traits[i].is_size && draft->picks[i] < other->picks[i])
			return false;
	}
	return true;
}

char *draft__describe(const struct draft *draft)
{
	struct strv names __strv = {};

	for (size_t i = 0; traits[i].name; i++) {
		const struct scenario *overlay = &traits[i].choices[draft->picks[i]].overlay;

		if (traits[i].is_size || !draft->picks[i])
			continue;
		if (overlay->faults && !overlay->options)
			strv__add(&names, overlay->faults);
		else
			strv__add(&names, overlay->tool	    ? overlay->tool :
					  overlay->workload ? overlay->workload :
							      traits[i].name);
	}
	return names.len ? strv__join(&names, " + ") : xstrdup("no option");
}
