// SPDX-License-Identifier: GPL-2.0-only
/* One defect is listed once, in whatever order and shape it shows, and two are listed as two. */
#include <time.h>

#include "cli/explore/search.h"
#include "oracles/stamps/checker.h"

#include "unit.h"

static const struct settings settings;
static const struct kind *first_kind;
static bool has_shown;

/* With --aio it fails once, out of the blue, and from then on only after many more runs. */
static bool run_flawed(const struct settings *unused, const struct scenario *scenario,
		       struct result *result)
{
	static unsigned int quiet_runs;
	const char *options = scenario->options ? scenario->options : "";

	result->name = xstrdup(scenario->name);
	if (quiet_runs) {
		quiet_runs--;
	} else if (strstr(options, "--aio") && has_shown) {
		result__find(result, KIND_SILENT_LOSS, "often");
	} else if (strstr(options, "--aio") && scenario->faults) {
		result__find(result, first_kind, "once");
		has_shown = true;
		quiet_runs = 50;
	}
	result->judged = true;
	return true;
}

static size_t count_listed(const struct kind *kind)
{
	struct search search = {
		{ &settings, .tracepoints = true }, .seed = 3, .most_runs = 200, .run = run_flawed
	};
	size_t listed;
	json_t *json;

	first_kind = kind;
	has_shown = false;
	search__run(&search);
	json = search__to_json(&search);
	listed = json_array_size(json_object_get(json, "failures"));
	json_decref(json);
	search__free(&search);
	return listed;
}

TEST(a_failure_that_could_not_be_shrunk_gives_way_to_its_smaller_form)
{
	EXPECT_EQ(1, count_listed(KIND_SILENT_LOSS));
}

TEST(too_little_and_too_much_loss_are_one_symptom)
{
	EXPECT_EQ(1, count_listed(KIND_PHANTOM_LOSS));
}

TEST(another_symptom_with_the_same_traits_is_another_failure)
{
	EXPECT_EQ(2, count_listed(KIND_CRASH));
}

/* The search's clock, which only a hang moves on. */
static time_t now;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *time)
{
	*time = (struct timespec){ .tv_sec = now };
	return 0;
}

/* With either of these options it hangs, for so long that it is never shrunk. */
static const char *hanging[2];

static bool run_hanging(const struct settings *unused, const struct scenario *scenario,
			struct result *result)
{
	const char *options = scenario->options ? scenario->options : "";

	result->name = xstrdup(scenario->name);
	if (strstr(options, hanging[0]) || strstr(options, hanging[1])) {
		now += SHRINK_SECONDS / 3 + 1;
		facts__text(&result__find(result, KIND_HANG, "asleep")->facts, FACT_AWAITED,
			    scenario->phases > 2 ? "catch up" : "end");
	}
	result->judged = true;
	return true;
}

/* The traits of the failures that are listed, in order and between commas. */
static const char *list_hangs(u64 seed, const char *option, const char *other)
{
	struct search search = { { &settings, .tracepoints = true },
				 .seed = seed,
				 .most_runs = 100,
				 .run = run_hanging };
	struct strv listed __strv = {};
	char *text __free = NULL;

	hanging[0] = option;
	hanging[1] = other;
	search__run(&search);
	vec_for_each(failure, &search.failures) {
		char *with __free = combination__describe(&failure->combination);

		if (!failure->same_as)
			strv__add(&listed, with);
	}
	search__free(&search);
	text = strv__join(&listed, ", ");
	return text__keep(text);
}

TEST(a_hang_is_listed_once_with_what_its_sightings_share)
{
	for (u64 seed = 1; seed <= 2; seed++)
		EXPECT_STREQ("clock", list_hangs(seed, "CLOCK_", "CLOCK_"));
}

TEST(two_hangs_are_listed_as_two)
{
	const char *listed = list_hangs(1, "CLOCK_", "--affinity");

	EXPECT_TRUE(streq(listed, "clock, affinity") || streq(listed, "affinity, clock"))
	TH_LOG("%s", listed);
}

TEST_HARNESS_MAIN
