// SPDX-License-Identifier: GPL-2.0-only
/* The reconciler, held against a naive model on seeded random recordings. */
#include "trial.h"

#include "unit.h"

#define SEEDS 3000
#define MOST_STREAMS 4
#define MOST_WINDOWS 5
#define MOST_EVENTS 200

/* One flag and one counter an event, and no cleverness. */
struct model {
	u32 streams;
	u64 first, events;
	bool forbidden[MOST_WINDOWS * MOST_EVENTS];
	int seen[MOST_STREAMS][MOST_WINDOWS * MOST_EVENTS];
	u64 owed, missing, recorded, repeats, unrequested;
};

static u64 below(u64 *random, u64 limit)
{
	return random_next(random) % limit;
}

static void draw_windows(struct trial *trial, struct model *model, u64 *random)
{
	static const u64 starts[] = { 0, 61, (1ULL << 32) - 100, (1ULL << 62) - 1 };

	model->streams = 1 + (u32)below(random, MOST_STREAMS);
	model->first = starts[below(random, ARRAY_SIZE(starts))];
	trial__open(trial, model->streams, model->first);
	for (u64 windows = 1 + below(random, MOST_WINDOWS); windows; windows--) {
		u64 events = below(random, MOST_EVENTS);
		bool forbidden = !below(random, 5);

		trial__window(trial, events, forbidden ? DEMAND_FORBIDDEN : DEMAND_REQUIRED);
		while (events--)
			model->forbidden[model->events++] = forbidden;
	}
}

static void draw_stream(struct trial *trial, struct model *model, u32 stream, u64 *random)
{
	u64 flips = 2 + below(random, 100);
	bool dropping = false, faulty = !below(random, 8);

	for (u64 i = 0; i < model->events; i++) {
		int *seen = &model->seen[stream][i];

		dropping ^= !below(random, flips);
		*seen = !dropping && !model->forbidden[i];
		*seen += faulty && !below(random, 300);
		for (int copy = 0; copy < *seen; copy++)
			trial__samples(trial, stream, model->first + i, model->first + i);
		model->owed += !model->forbidden[i];
		model->missing += !model->forbidden[i] && !*seen;
		model->recorded += *seen > 0;
		model->repeats += *seen > 1;
		model->unrequested += model->forbidden[i] && *seen;
	}
}

static u64 sum_gaps(const struct result *result)
{
	u64 sum = 0;

	vec_for_each(line, &result->timelines) {
		vec_for_each(gap, &line->gaps)
			sum += gap->count;
	}
	return sum;
}

TEST(findings_and_balance_are_those_of_the_model)
{
	unsigned int clean = 0, silent = 0, phantom = 0, repeated = 0;

	for (u64 seed = 1; seed <= SEEDS; seed++) {
		struct model model = {};
		struct trial trial;
		u64 random = seed, reported, slack = below(&random, 3);
		const char *kinds;

		draw_windows(&trial, &model, &random);
		trial.evidence.witness.unstamped = slack;
		trial__source(&trial, (struct source){});
		for (u32 stream = 0; stream < model.streams; stream++)
			draw_stream(&trial, &model, stream, &random);
		reported = model.missing + below(&random, 5) - (model.missing ? 1 : 0);
		trial__count(&trial, RECORD_LOST, reported);
		kinds = trial__verdict(&trial);

		ASSERT_EQ(model.owed, trial.result.emitted) TH_LOG("seed %" PRIu64, seed);
		ASSERT_EQ(model.recorded, trial.result.recorded);
		ASSERT_EQ(model.missing, sum_gaps(&trial.result));
		ASSERT_EQ(reported < model.missing, !!strstr(kinds, "silent-loss"));
		ASSERT_EQ(reported > model.missing + slack, !!strstr(kinds, "phantom-loss"));
		ASSERT_EQ(model.repeats > 0, !!strstr(kinds, "duplicate"));
		ASSERT_EQ(model.unrequested > 0, !!strstr(kinds, "unrequested"));
		ASSERT_FALSE(strstr(kinds, "mis") || strstr(kinds, "corrupt"));
		clean += !*kinds;
		silent += reported < model.missing;
		phantom += reported > model.missing + slack;
		repeated += model.repeats > 0;
		result__free(&trial.result);
	}
	/* The draw must reach every outcome, or the comparison above proves little. */
	EXPECT_TRUE(clean > 100 && silent > 100 && phantom > 100 && repeated > 100);
}

TEST(every_second_event_lost_gives_a_short_message_and_a_small_timeline)
{
	const u64 events = 4000000;
	struct trial trial;

	trial__open(&trial, 1, 0);
	trial__window(&trial, events, DEMAND_REQUIRED);
	trial__source(&trial, (struct source){});
	for (u64 seq = 0; seq < events; seq += 2)
		trial__samples(&trial, 0, seq, seq);
	ASSERT_STREQ("silent-loss", trial__verdict(&trial));
	EXPECT_EQ(events / 2, trial.result.unexplained);
	EXPECT_GT(300u, strlen(trial.result.findings.at[0].message));
	EXPECT_GT(100u, trial.result.timelines.at[0].gaps.len);
	result__free(&trial.result);
}

TEST_HARNESS_MAIN
