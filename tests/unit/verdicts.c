// SPDX-License-Identifier: GPL-2.0-only
/* The fold from what checks add to a verdict. */
#include "oracles/stamps/checker.h"
#include "unit.h"
#include "verdict/verdict.h"

static void add_known_finding(struct result *result)
{
	result__find(result, kind__named("spin"), "it spun")->known_bug = xstrdup("known");
}

static struct result through_json(const struct result *result)
{
	json_t *json = result__to_json(result);
	struct result copy = {};

	result__from_json(&copy, json);
	json_decref(json);
	return copy;
}

TEST(what_nothing_judged_is_broken_even_with_a_known_bug)
{
	struct result result = {};

	EXPECT_EQ(VERDICT_BROKEN, result__verdict(&result));
	add_known_finding(&result);
	EXPECT_EQ(VERDICT_BROKEN, result__verdict(&result));
	result.judged = true;
	EXPECT_EQ(VERDICT_XFAIL, result__verdict(&result));
}

TEST(the_gravest_conclusion_wins_in_any_order)
{
	struct result result = { .judged = true };

	result__conclude(&result, VERDICT_SKIP, "lacking");
	result__conclude(&result, VERDICT_BROKEN, "first");
	result__conclude(&result, VERDICT_BROKEN, "second");
	result__conclude(&result, VERDICT_SKIP, "lacking");
	result__conclude(&result, VERDICT_XPASS, "gone");
	add_known_finding(&result);
	EXPECT_EQ(VERDICT_BROKEN, result__verdict(&result));
	EXPECT_STREQ("first", result__reason(&result));
}

TEST(a_guests_failure_that_is_then_excused_is_still_unjudged)
{
	struct result result = { xstrdup("case"), .judged = true }, copy;

	result__find(&result, kind__named("spin"), "it spun");
	result__conclude(&result, VERDICT_BROKEN, "the recording cannot be decoded");
	copy = through_json(&result);
	ASSERT_EQ(VERDICT_FAIL, result__verdict(&copy));
	copy.findings.at[0].known_bug = xstrdup("known");
	EXPECT_EQ(VERDICT_BROKEN, result__verdict(&copy));
	EXPECT_STREQ("the recording cannot be decoded", result__reason(&copy));
}

TEST(a_log_that_ends_with_nothing_in_it_is_no_pass)
{
	for (int watch = 0; watch < 2; watch++) {
		const struct evidence evidence = { .scenario = { "made", .watch = watch },
						   .finish.done = true };
		struct result result = {};

		evidence__judge(&evidence, &result);
		EXPECT_EQ(VERDICT_BROKEN, result__verdict(&result));
	}
}

TEST_HARNESS_MAIN
