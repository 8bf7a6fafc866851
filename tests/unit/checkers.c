// SPDX-License-Identifier: GPL-2.0-only
/* Each checker on the finest point that separates a sound recorder from a broken one. */
#include <errno.h>
#include <signal.h>

#include "base/file.h"
#include "oracles/attach/attach.h"
#include "run/run.h"
#include "trial.h"

#include "unit.h"

static struct trial trial;

#define EXPECT_FINDINGS(kinds)                              \
	do {                                                \
		const char *found = trial__verdict(&trial); \
		EXPECT_STREQ(kinds, found);                 \
	} while (0)

static void begin(u32 streams, u64 events, struct source source)
{
	result__free(&trial.result);
	trial__open(&trial, streams, 0);
	trial__window(&trial, events, DEMAND_REQUIRED);
	trial__source(&trial, source);
}

TEST(lost_records_and_totals_are_never_added)
{
	begin(1, 100, (struct source){ .lost_totals = true });
	trial__samples(&trial, 0, 0, 9);
	trial__count(&trial, RECORD_LOST, 80);
	trial__samples(&trial, 0, 90, 99);
	trial__count(&trial, RECORD_LOST_TOTAL, 80);
	EXPECT_FINDINGS("");
	EXPECT_EQ(80u, trial.result.reported_lost);
}

/* Two reports of 40 lost bear the same time, and "missing" stamps are missing. */
static const char *judge_alike(struct record first, struct record second, u64 missing,
			       u64 time_unit)
{
	begin(1, 100, (struct source){ .time_unit = time_unit });
	trial__samples(&trial, 0, 0, 9);
	first.kind = second.kind = RECORD_LOST;
	first.count = second.count = 40;
	first.time = second.time = 10;
	judge__feed(trial.judge, &first);
	judge__feed(trial.judge, &second);
	trial__samples(&trial, 0, 10 + missing, 99);
	return trial__verdict(&trial);
}

TEST(a_report_is_a_copy_only_if_its_ring_and_its_nanosecond_are_the_same)
{
	const struct record by_id = { .ring = -1, .writer = 7 }, by_ring = { .ring = 0 };
	const struct record unplaced = { .ring = -1 };

	EXPECT_STREQ("duplicate", judge_alike(by_id, by_id, 40, 0));
	EXPECT_STREQ("duplicate", judge_alike(by_ring, by_ring, 40, 1));
	EXPECT_STREQ("", judge_alike(by_id, (struct record){ .ring = -1, .writer = 8 }, 80, 0));
	EXPECT_STREQ("", judge_alike(by_ring, (struct record){ .ring = 1 }, 80, 0));
	EXPECT_STREQ("", judge_alike(by_ring, (struct record){ .tid = 5 }, 80, 0));
	EXPECT_STREQ("", judge_alike(by_ring, by_ring, 80, 1000000));
	EXPECT_STREQ("", judge_alike(unplaced, unplaced, 80, 0));
	EXPECT_STREQ("phantom-loss", judge_alike(unplaced, unplaced, 40, 0));
}

TEST(the_loss_of_unstamped_events_does_not_stand_in_for_a_stamp)
{
	for (u64 reported = 14; reported <= 15; reported++) {
		begin(1, 100, (struct source){ .lost_totals = true });
		trial.evidence.witness.unstamped = trial.evidence.witness.unstamped_least = 5;
		trial__samples(&trial, 0, 0, 89);
		trial__count(&trial, RECORD_LOST_TOTAL, reported);
		EXPECT_FINDINGS(reported == 15 ? "" : "silent-loss");
	}
}

TEST(closing_stamps_are_owed_only_by_a_recorder_that_counts_at_exit)
{
	for (int counts = 0; counts <= 1; counts++) {
		result__free(&trial.result);
		trial__open(&trial, 1, 0);
		trial__window(&trial, 10, DEMAND_REQUIRED);
		trial__window(&trial, 1, DEMAND_CLOSING);
		trial__source(&trial, (struct source){ .lost_totals = counts });
		trial__samples(&trial, 0, 0, 9);
		EXPECT_FINDINGS(counts ? "silent-loss" : "");
	}
}

TEST(on_an_edge_the_ends_may_be_absent_but_not_the_middle)
{
	for (u64 hole = 0; hole <= 1; hole++) {
		result__free(&trial.result);
		trial__open(&trial, 1, 0);
		trial__window(&trial, 100, DEMAND_EDGE);
		trial__source(&trial, (struct source){});
		trial__samples(&trial, 0, 20, 49);
		trial__samples(&trial, 0, 50 + hole, 79);
		EXPECT_FINDINGS(hole ? "silent-loss" : "");
	}
}

TEST(loss_where_every_burst_fits_is_needless_even_if_counted)
{
	begin(1, 10, (struct source){});
	trial.evidence.scenario.fits = true;
	trial__samples(&trial, 0, 0, 8);
	trial__count(&trial, RECORD_LOST, 1);
	EXPECT_FINDINGS("needless-loss");
}

TEST(totals_must_be_exact_for_a_counter)
{
	static const char *const expected[] = { "silent-loss", "", "duplicate" };

	for (u64 i = 0; i < 3; i++) {
		begin(2, 50, (struct source){ .totals_only = true });
		trial__count(&trial, RECORD_COUNT, 99 + i);
		EXPECT_FINDINGS(expected[i]);
		EXPECT_TRUE(trial.result.totals_only);
	}
}

TEST(a_period_is_bounded_by_what_each_counter_can_hold_back)
{
	/* Two counters can each hold back 9 of the 1000 events, which leaves 99 whole periods. */
	for (u64 samples = 98; samples <= 99; samples++) {
		begin(1, 1000, (struct source){ .period = 10 });
		for (u64 i = 0; i < samples; i++)
			trial__samples(&trial, 0, i * 10, i * 10);
		EXPECT_FINDINGS(samples == 99 ? "" : "silent-loss");
	}
}

/* Stamps 0 to 9; then, in the next round or not, a repeat of "from" to "to"; then the rest. */
static const char *shape_of_repeat(bool next_round, u64 from, u64 to)
{
	begin(1, 20, (struct source){});
	trial__count(&trial, RECORD_ROUND, 0);
	trial__samples(&trial, 0, 0, 9);
	if (next_round)
		trial__count(&trial, RECORD_ROUND, 0);
	trial__samples(&trial, 0, from, to);
	trial__samples(&trial, 0, 10, 19);
	return streq(trial__verdict(&trial), "duplicate") ? trial__fact(&trial, "shape") : "none";
}

TEST(only_the_end_of_one_round_at_the_start_of_the_next_is_a_reread)
{
	EXPECT_STREQ("reread", shape_of_repeat(true, 6, 9));
	EXPECT_STREQ("other", shape_of_repeat(false, 6, 9));
	EXPECT_STREQ("other", shape_of_repeat(true, 6, 8));
	EXPECT_STREQ("other", shape_of_repeat(true, 9, 6));
}

TEST(a_long_streak_hides_nothing_within_it_or_after_it)
{
	begin(1, 100, (struct source){});
	for (u64 seq = 0; seq < 100; seq++)
		trial__sample_at(&trial, 0, seq, seq == 50 ? 1020 : 1000 + seq);
	EXPECT_FINDINGS("misordered");

	/* Only the last of the streak shows that the stamp after it comes too early. */
	begin(1, 100, (struct source){});
	for (u64 seq = 0; seq < 98; seq++)
		trial__sample_at(&trial, 0, seq, 1000 + seq);
	trial__sample_at(&trial, 0, 99, 1050);
	trial__count(&trial, RECORD_LOST, 1);
	EXPECT_FINDINGS("misordered");

	begin(1, 100, (struct source){});
	trial__samples(&trial, 0, 0, 100);
	EXPECT_FINDINGS("corrupt");
}

TEST(every_stamp_of_a_streak_that_is_wrong_is_counted)
{
	trial__open(&trial, 1, 0);
	trial__window(&trial, 50, DEMAND_REQUIRED);
	trial__window(&trial, 70, DEMAND_FORBIDDEN);
	trial__source(&trial, (struct source){});
	trial__samples(&trial, 0, 0, 119);
	ASSERT_STREQ("unrequested", trial__verdict(&trial));
	EXPECT_TRUE(strstr(trial.result.findings.at[0].message, ": 70;"));
	result__free(&trial.result);
}

TEST(one_late_stamp_keeps_the_promise_of_rounds_and_two_break_it)
{
	for (u64 late = 1; late <= 2; late++) {
		begin(2, 3, (struct source){ .shared_clock = true });
		for (u64 seq = 0; seq < 3; seq++) {
			trial__sample_at(&trial, 0, seq, 100 + seq);
			trial__count(&trial, RECORD_ROUND, 0);
		}
		for (u64 seq = 0; seq < 3; seq++)
			trial__sample_at(&trial, 1, seq, seq < late ? 50 + seq : 200 + seq);
		EXPECT_FINDINGS(late == 1 ? "" : "misordered");
	}
}

/* A burst of 100, of which ten from "first" on are recorded before perf reaches its size limit. */
static const char *judge_limited(u64 first, bool lost_totals)
{
	result__free(&trial.result);
	trial__open(&trial, 1, 0);
	trial.evidence.terms.may_quit = trial.evidence.messages.reached_limit = true;
	trial.evidence.course.safe_windows = 1;
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial__source(&trial, (struct source){ .lost_totals = lost_totals });
	trial__samples(&trial, 0, first, first + 9);
	return trial__verdict(&trial);
}

TEST(loss_that_nothing_can_announce_before_a_size_limit_is_not_judged)
{
	EXPECT_STREQ("", judge_limited(0, false));
	EXPECT_EQ(VERDICT_SKIP, result__verdict(&trial.result));
	EXPECT_STREQ("silent-loss", judge_limited(0, true));
	EXPECT_STREQ("silent-loss", judge_limited(50, false));
}

/* Two bursts of 100 into a ring that holds 32, less some bytes. The second snapshot is from
 * "newest" down to "oldest". */
static const char *judge_snapshot(u64 newest, u64 oldest, u64 less)
{
	result__free(&trial.result);
	trial__open(&trial, 1, 0);
	trial.evidence.terms.overwrite = true;
	trial.evidence.terms.ring_bytes = 32 * SAMPLE_BYTES - less;
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial__source(&trial, (struct source){ .backward = true, .windows = 1 });
	trial__samples(&trial, 0, 99, 68);
	trial__source(&trial, (struct source){ .backward = true, .windows = 2 });
	if (newest)
		trial__samples(&trial, 0, newest, oldest);
	return trial__verdict(&trial);
}

TEST(a_snapshot_ends_at_the_last_stamp_and_fills_its_ring)
{
	EXPECT_STREQ("", judge_snapshot(199, 168, 0));
	EXPECT_STREQ("stale-snapshot", judge_snapshot(199, 169, 0));
	/* Here the newest has cut the oldest. */
	EXPECT_STREQ("", judge_snapshot(199, 169, 8));
	EXPECT_STREQ("stale-snapshot", judge_snapshot(199, 170, 8));
	EXPECT_STREQ("stale-snapshot", judge_snapshot(198, 167, 0));
	EXPECT_STREQ("stale-snapshot", judge_snapshot(131, 100, 0));
	EXPECT_STREQ("stale-snapshot", judge_snapshot(0, 0, 0));
	EXPECT_STREQ("duplicate stale-snapshot", judge_snapshot(99, 68, 0));
}

static const char *judge_opens(struct event_open *opens, size_t count)
{
	result__free(&trial.result);
	trial__open(&trial, 2, 0);
	trial.evidence.ending.was_ready = true;
	for (size_t i = 0; i < count; i++)
		*evidence__note(&trial.evidence, event_open) = opens[i];
	return trial__verdict(&trial);
}

TEST(a_member_belongs_on_its_own_threads_open_leader)
{
	struct event_open opens[] = {
		{ (int)tid_of(0), 0, -1, -1, 1, 10 },
		{ (int)tid_of(1), 0, -1, -1, 1, 11 },
		{ (int)tid_of(0), 0, 10, 0, 2, 12 },
		{ (int)tid_of(1), 0, 11, 1, 2, 13 },
	};

	EXPECT_STREQ("", judge_opens(opens, 4));
	EXPECT_STREQ("group-fd", judge_opens(opens, 3));
	opens[3].cpu = 1;
	EXPECT_STREQ("group-fd", judge_opens(opens, 4));
	opens[3] = (struct event_open){ (int)tid_of(1), 0, 10, 0, 2, -EINVAL };
	EXPECT_STREQ("group-fd group-fd", judge_opens(opens, 4));
	opens[3] = (struct event_open){ (int)tid_of(1), 0, 9, -1, 2, -EBADF };
	EXPECT_STREQ("group-fd group-fd", judge_opens(opens, 4));
}

TEST(a_dropped_threads_descriptors_must_be_closed)
{
	struct event_open opens[] = { { 77, 0, -1, -1, 1, 10 }, { 77, 1, -1, -1, 1, -ESRCH } };

	EXPECT_STREQ("fd-leak", judge_opens(opens, 2));
	opens[0].closed = true;
	EXPECT_STREQ("", judge_opens(opens, 2));
}

static const char *judge_checkups(unsigned int last_descriptors, u64 last_kb)
{
	struct checkup checkups[] = { { 200, 100, 10 },
				      { 400, 900, 11 },
				      { 600, last_kb, last_descriptors } };

	result__free(&trial.result);
	trial__open(&trial, 1, 0);
	trial.evidence.ending = (struct ending){ "recorder", true, .asked = true };
	trial.evidence.scenario.flat_memory = true;
	trial.evidence.checkup.at = checkups;
	trial.evidence.checkup.len = ARRAY_SIZE(checkups);
	return trial__verdict(&trial);
}

TEST(growth_is_a_leak_only_if_it_goes_on)
{
	EXPECT_STREQ("", judge_checkups(11, 1000));
	EXPECT_STREQ("fd-leak", judge_checkups(12, 1000));
	EXPECT_STREQ("memory-leak", judge_checkups(11, 1300));
}

/* As a run does, through perf's dialect. */
static void hear(const char *log)
{
	static const struct setup any_perf;
	static struct evidence heard;
	char *dir __free = dir__temporary(), *path __free = xasprintf("%s/log", dir);
	struct plan plan __plan = {};
	struct run run = { &plan, .log = path, .printed = path };

	plan__make(&plan, &(struct scenario){ "heard" }, &any_perf, false);
	file__write(path, log);
	run.evidence = evidence__begin(dir, &plan.scenario);
	run__read_messages(&run);
	close(run.evidence);
	heard = (struct evidence){};
	if (evidence__load(&heard, dir))
		abort();
	trial.evidence.messages = heard.messages;
	dir__remove(dir);
}

static const char *judge_ending(int status, const char *log, bool may_fail)
{
	result__free(&trial.result);
	trial__open(&trial, 1, 0);
	trial.evidence.ending = (struct ending){ "perf",	   .was_ready = true,
						 .asked = true,	   .asked_signal = SIGINT,
						 .status = status, .may_fail = may_fail };
	hear(log);
	return trial__verdict(&trial);
}

TEST(success_is_the_expected_ending_and_no_error_message)
{
	static const char write_error[] =
		"failed to write perf data, error: No space left on device\n";

	EXPECT_STREQ("", judge_ending(0, "Couldn't synthesize bpf events.\n", false));
	EXPECT_STREQ("", judge_ending(SIGINT, "", false));
	EXPECT_STREQ("abort", judge_ending(SIGTERM, "", false));
	EXPECT_STREQ("abort", judge_ending(0, write_error, true));
	EXPECT_STREQ("", judge_ending(255 << 8, write_error, true));
	EXPECT_STREQ("abort", judge_ending(255 << 8, "", true));
	EXPECT_STREQ("crash", judge_ending(SIGSEGV, write_error, true));
	EXPECT_STREQ("parse-error", judge_ending(0, "Can't parse sample, err = -14\n", false));
	EXPECT_STREQ("heap", judge_ending(SIGABRT, "free(): invalid pointer\n", false));
	EXPECT_STREQ("heap",
		     judge_ending(1 << 8, "==7==ERROR: AddressSanitizer: heap-buffer-overflow\n",
				  false));
	EXPECT_STREQ("heap", judge_ending(0, "==7== Invalid write of size 8\n", false));
}

TEST(an_unknown_message_on_a_sound_run_is_shown_and_a_harmless_one_is_not)
{
	EXPECT_STREQ("", judge_ending(0, "ERROR: something new\n", false));
	ASSERT_EQ(1u, trial.result.notes.len);
	EXPECT_STREQ("the recorder said: ERROR: something new", trial.result.notes.at[0]);
	EXPECT_STREQ("",
		     judge_ending(0,
				  "ERROR: Trying to write bpf_prog_info without libbpf support.\n",
				  false));
	EXPECT_EQ(0u, trial.result.notes.len);
}

TEST(a_reason_is_shown_even_if_it_does_not_sound_like_one)
{
	ASSERT_STREQ("abort", judge_ending(2 << 8, "one\ntwo\n\nthree\n  four\n", false));
	EXPECT_TRUE(
		strstr(trial.result.findings.at[0].message, "its last lines: two | three | four"));
	ASSERT_STREQ("abort", judge_ending(2 << 8, "", false));
	EXPECT_TRUE(strstr(trial.result.findings.at[0].message, "gave no reason"));
}

TEST(loss_that_nothing_can_count_is_a_skip_that_hides_no_damage)
{
	for (u64 last = 49; last <= 100; last += 51) {
		begin(1, 100, (struct source){});
		trial.evidence.ending.asked = true;
		trial__samples(&trial, 0, 0, 48);
		trial__samples(&trial, 0, last, last);
		EXPECT_FINDINGS(last == 100 ? "corrupt" : "");
		EXPECT_EQ(last == 100 ? VERDICT_FAIL : VERDICT_SKIP,
			  result__verdict(&trial.result));
	}
}

TEST(each_event_can_cost_one_deferred_call_chain_and_no_more)
{
	for (u64 reported = 190; reported <= 191; reported++) {
		begin(1, 100, (struct source){ .defers_callchains = true });
		trial__samples(&trial, 0, 0, 9);
		trial__count(&trial, RECORD_LOST, reported);
		EXPECT_FINDINGS(reported == 190 ? "" : "phantom-loss");
	}
}

static const char *judge_kernel_log(const char *log, bool in_guest)
{
	result__free(&trial.result);
	trial__open(&trial, 1, 0);
	trial.evidence.kernel.log = log;
	trial.evidence.host.is_guest = in_guest;
	return trial__verdict(&trial);
}

TEST(a_kernel_warning_counts_if_it_can_be_ours)
{
	EXPECT_STREQ("kernel-warning",
		     judge_kernel_log("WARNING: CPU: 1 PID: 9 at fs/x.c:1\n", true));
	EXPECT_STREQ("", judge_kernel_log("WARNING: CPU: 1 PID: 9 at fs/x.c:1\n", false));
	EXPECT_STREQ(
		"kernel-warning",
		judge_kernel_log("WARNING: CPU: 1 at ring_buffer.c:9 perf_output_begin\n", false));
	EXPECT_STREQ("", judge_kernel_log("watchdog: BUG: soft lockup - CPU#0 stuck\n", true));
}

TEST_HARNESS_MAIN
