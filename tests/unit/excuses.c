// SPDX-License-Identifier: GPL-2.0-only
/* What no recorder can deliver is not demanded, and the nearest thing that it can deliver is. */
#include "trial.h"

#include "unit.h"

static const struct course ended = { .tasks_ended = true, .safe_windows = 1 };
static const struct course ended_later = { .tasks_ended = true, .safe_windows = 2 };
static const struct terms unpaced = { .unpaced = true };

static void describe_task(struct trial *trial)
{
	judge__feed(trial->judge, &(struct record){ RECORD_COMM, TRIAL_PID, tid_of(0) });
	judge__feed(trial->judge, &(struct record){ RECORD_MMAP, TRIAL_PID, TRIAL_PID });
}

/* Two windows and two files, of which the second does not describe the task. */
static const char *judge_series(struct course course, struct terms terms, enum demand last)
{
	struct trial trial;
	const char *verdict;

	trial__open(&trial, 1, 0);
	trial.evidence.course = course;
	trial.evidence.terms = terms;
	trial__window(&trial, 10, DEMAND_REQUIRED);
	trial__window(&trial, 10, last);
	trial__source(&trial, (struct source){ .sideband = true });
	describe_task(&trial);
	trial__samples(&trial, 0, 0, 9);
	trial__source(&trial, (struct source){ .sideband = true });
	trial__samples(&trial, 0, 10, 19);
	verdict = trial__verdict(&trial);
	result__free(&trial.result);
	return verdict;
}

TEST(a_task_may_be_gone_before_the_file_of_its_last_samples_is_begun)
{
	EXPECT_STREQ("", judge_series(ended, unpaced, DEMAND_REQUIRED));
	EXPECT_STREQ("", judge_series(ended_later, unpaced, DEMAND_CLOSING));
}

TEST(a_task_that_was_there_when_a_file_was_begun_is_described_in_it)
{
	EXPECT_STREQ("sideband",
		     judge_series((struct course){ .safe_windows = 1 }, unpaced, DEMAND_REQUIRED));
	EXPECT_STREQ("sideband", judge_series(ended_later, unpaced, DEMAND_REQUIRED));
	EXPECT_STREQ("sideband", judge_series(ended, (struct terms){}, DEMAND_REQUIRED));
}

static const char *judge_children(bool if_able, bool inherited, bool recorded)
{
	struct trial trial;
	const char *verdict;

	trial__open(&trial, 1, 0);
	trial.evidence.terms.inherits_if_able = if_able;
	trial__window(&trial, 10, DEMAND_REQUIRED);
	vec_for_each(span, &trial.evidence.span)
		span->pid = span->tid = 0;
	trial__source(&trial, (struct source){ .not_inherited = !inherited });
	if (recorded)
		trial__samples(&trial, 0, 0, 9);
	verdict = trial__verdict(&trial);
	result__free(&trial.result);
	return verdict;
}

TEST(a_recorder_that_may_be_unable_to_inherit_is_held_to_what_it_says)
{
	EXPECT_STREQ("", judge_children(true, true, true));
	EXPECT_STREQ("", judge_children(true, false, false));
	EXPECT_STREQ("silent-loss", judge_children(true, true, false));
	EXPECT_STREQ("unrequested", judge_children(true, false, true));
}

TEST(any_other_recorder_must_inherit_whatever_it_says)
{
	EXPECT_STREQ("silent-loss", judge_children(false, false, false));
}

/* Of 100 events, 10 are missing in mid-stream and 20 at the end. The totals say 1. */
static bool blames_only_the_totals(bool abrupt, u64 announced)
{
	struct trial trial;
	bool only;

	trial__open(&trial, 1, 0);
	trial.evidence.ending.asked = abrupt;
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial__source(&trial, (struct source){ .lost_totals = true });
	trial__samples(&trial, 0, 0, 39);
	trial__count(&trial, RECORD_LOST, announced);
	trial__samples(&trial, 0, 50, 79);
	trial__count(&trial, RECORD_LOST_TOTAL, 1);
	trial__verdict(&trial);
	only = streq(trial__fact(&trial, "only-totals-short"), "yes");
	result__free(&trial.result);
	return only;
}

TEST(short_totals_do_not_excuse_wrong_lost_records)
{
	EXPECT_TRUE(blames_only_the_totals(false, 30));
	EXPECT_FALSE(blames_only_the_totals(false, 29));
	EXPECT_FALSE(blames_only_the_totals(false, 31));
	EXPECT_TRUE(blames_only_the_totals(true, 10));
	EXPECT_FALSE(blames_only_the_totals(true, 9));
}

/* Three windows of 10 events lack 2, from "gap" to 19, and from "end" on. None is counted. */
static u64 missing_while_reading(bool stalled, u64 gap, u64 end)
{
	struct trial trial;
	u64 missing;

	trial__open(&trial, 1, 0);
	for (int i = 0; i < 3; i++)
		trial__window(&trial, 10, DEMAND_REQUIRED);
	trial.evidence.window.at[1].stalled = stalled;
	trial__source(&trial, (struct source){ .lost_totals = true });
	trial__samples(&trial, 0, 2, gap - 1);
	if (end > 20)
		trial__samples(&trial, 0, 20, end - 1);
	trial__verdict(&trial);
	missing = strtoul(trial__fact(&trial, "missing-while-reading"), NULL, 10);
	result__free(&trial.result);
	return missing;
}

TEST(a_race_with_the_reader_cannot_take_what_came_during_a_stall)
{
	EXPECT_EQ(2, missing_while_reading(true, 15, 30));
	EXPECT_EQ(7, missing_while_reading(false, 15, 30));
}

TEST(a_ring_that_may_have_ceased_to_work_says_nothing_of_a_stall)
{
	EXPECT_EQ(12, missing_while_reading(true, 10, 30));
	EXPECT_EQ(17, missing_while_reading(true, 15, 20));
}

/* One stream has a ring of its own, and two stalls of 10 events. It shows the second up to "end".
 */
static const char *fact_of_backlog(const char *fact, u64 resumes, u64 end)
{
	struct trial trial;
	const char *value;

	trial__open(&trial, 1, 0);
	trial.evidence.terms.rings_per_thread = true;
	for (int i = 0; i < 2; i++) {
		trial__window(&trial, 10, DEMAND_REQUIRED);
		trial.evidence.window.at[i].stalled = true;
	}
	trial__source(&trial, (struct source){ .lost_totals = true });
	trial__samples(&trial, 0, 0, 10);
	trial__samples(&trial, 0, resumes, end - 1);
	trial__verdict(&trial);
	value = text__keep(trial__fact(&trial, fact));
	result__free(&trial.result);
	return value;
}

TEST(a_ring_that_never_met_a_reader_at_work_has_not_ceased_to_work)
{
	EXPECT_STREQ("0", fact_of_backlog("missing-while-reading", 11, 15));
}

TEST(a_full_ring_takes_the_end_of_a_stall_and_nothing_before_that)
{
	EXPECT_STREQ("no", fact_of_backlog("in-stall", 11, 15));
	EXPECT_STREQ("yes", fact_of_backlog("in-stall", 12, 20));
}

/* The second of two windows is recorded twice. */
static const char *repeats_a_stall(bool stalled, double spun)
{
	struct trial trial;
	const char *value;

	trial__open(&trial, 1, 0);
	trial__window(&trial, 10, DEMAND_REQUIRED);
	trial__window(&trial, 10, DEMAND_REQUIRED);
	trial.evidence.window.at[1].stalled = stalled;
	trial__source(&trial, (struct source){});
	trial.evidence.ending.spun = spun;
	trial__samples(&trial, 0, 0, 19);
	trial__samples(&trial, 0, 10, 19);
	trial.evidence.ending.spun = 0;
	trial__verdict(&trial);
	value = text__keep(trial__fact(&trial, "in-stall"));
	result__free(&trial.result);
	return value;
}

TEST(only_a_recorder_that_was_awake_can_be_stopped_between_two_reads_of_the_head)
{
	EXPECT_STREQ("yes", repeats_a_stall(true, 0));
	EXPECT_STREQ("no", repeats_a_stall(false, 0));
	EXPECT_STREQ("no", repeats_a_stall(true, 1));
}

TEST_HARNESS_MAIN
