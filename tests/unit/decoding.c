// SPDX-License-Identifier: GPL-2.0-only
/* From the bytes of a recording to a verdict. */
#include "recording.h"
#include "tools/decode/perf_data.h"
#include "trial.h"

#include "unit.h"

FOR_EACH_FORM

/* It shows no CPU, as is usual for the rings of threads. */
static void put_report(struct image *image, u64 id, u64 count)
{
	size_t start = begin_record(image, PERF_RECORD_LOST, 0);

	put_words(image, id, count, 5, id);
	end_record(image, start);
}

/* All of 80 events were lost. */
static const char *judge_reports(struct plan plan, struct image *records)
{
	static struct trial trial;
	struct summary summary = {};
	struct decoding decoding = { NULL, &trial.evidence, .source.name = "trial",
				     .summary = &summary };

	plan.events[0].fields = plan.events[1].fields = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TIME;
	trial__open(&trial, 1, 0);
	trial__window(&trial, 80, DEMAND_REQUIRED);
	decoding.judge = trial.judge = judge__new(&trial.evidence, &trial.result);
	decoding.reader = open_image(assemble(&plan, records));
	perf_data__decode(&decoding);
	return trial__verdict(&trial);
}

TEST_F(each, two_rings_may_report_one_count_in_one_nanosecond)
{
	put_report(&self->records, 100, 40);
	put_report(&self->records, 101, 40);
	EXPECT_STREQ("", judge_reports(self->plan, &self->records));
}

TEST_F(each, a_copy_of_a_report_is_found_and_not_counted)
{
	put_report(&self->records, 100, 80);
	put_report(&self->records, 100, 80);
	EXPECT_STREQ("duplicate", judge_reports(self->plan, &self->records));
}

TEST_HARNESS_MAIN
