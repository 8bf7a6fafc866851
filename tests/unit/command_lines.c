// SPDX-License-Identifier: GPL-2.0-only
/* perf's command lines are read as perf reads them, and planned by what they record. */
#include "run/plan/plan.h"
#include "tools/perf/options.h"

#include "unit.h"

static struct perf_options options;

static const char *options_of(const char *line)
{
	struct strv command __strv = {};

	perf_options__free(&options);
	options = (struct perf_options){};
	strv__split(&command, line);
	perf_options__parse(&options, &command, NULL);
	return options.mistake ? options.mistake : perf_options__describe(&options);
}

TEST(bundles_values_and_wrappers)
{
	EXPECT_STREQ("all-cpus= call-graph= mmap-pages=4", options_of("perf record -agm4"));
	EXPECT_STREQ("mmap-pages=8 compression-level=3 output=-",
		     options_of("perf record --mmap-pages 8 -z3 -o -"));
	EXPECT_STREQ("delay=-1 aio=", options_of("nice -n 5 perf record -D -1 --aio -- ls -a"));
	EXPECT_EQ(3, options.program);
	EXPECT_STREQ("overwrite=", options_of("sh -c 'perf record --overwrite | tee -a x'"));
	EXPECT_EQ(-1, options.program);
	EXPECT_STREQ("count=1", options_of("perf record -c 1 ls -a"));
	EXPECT_STREQ("ls", options.rest.at[0]);
}

TEST(the_fact_has_every_option_and_every_value)
{
	EXPECT_STREQ(
		"no-buildid= no-buildid-cache= no-bpf-event= count=3 no-period= output={output} control={control}",
		options_of(
			"{perf} record -B -N --no-bpf-event -c 3 --no-period -o {output} --control {control} {events} {target}"));
}

TEST(abbreviations_and_negations)
{
	EXPECT_STREQ("overwrite= mmap-pages=4", options_of("perf record --overw --mmap-p 4"));
	EXPECT_STREQ("switch-output=", options_of("perf record --switch-output"));
	EXPECT_TRUE(strstr(options_of("perf record --switch"), "ambiguous"));
	options_of("perf record --overwrite --no-overw -i --inherit");
	EXPECT_FALSE(perf_options__get(&options, OPT_OVERWRITE) ||
		     perf_options__get(&options, OPT_NO_INHERIT));
	EXPECT_TRUE(strstr(options_of("perf record -m"), "needs a value"));
	EXPECT_TRUE(strstr(options_of("perf record -Y"), "no option -Y"));
}

TEST(the_word_that_names_perf_and_the_tool_that_it_calls_for)
{
	static const char *const lines[][2] = {
		{ "perf --no-pager --debug verbose=1 record -z", "record" },
		{ "perf stat record -e x", "stat" },
		{ "perf stat -e x record", "stat" },
		{ "perf trace record", "record" },
		{ "perf trace -e record", "trace" },
		{ "perf sched record", "record" },
		{ "perf lock -v record", "record" },
		{ "perf kvm --host record", "record" },
		{ "perf kvm stat record", "kvm-record" },
		{ "perf kvm stat live", "kvm-live" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		options_of(lines[i][0]);
		EXPECT_EQ(0, options.program) TH_LOG("%s", lines[i][0]);
		EXPECT_STREQ(lines[i][1], options.tool);
	}
}

/* "machine" if it is intrusive, the carrier if it is not, or the complaint. */
static const char *planned(const char *tool, const char *command)
{
	static const struct setup any_perf;
	struct plan plan __plan = {};

	if (plan__make(&plan, &(struct scenario){ .tool = tool, .command = command }, &any_perf,
		       false))
		return text__keep(last_error());
	return plan__is_intrusive(&plan) ? "machine" : plan.carrier->name;
}

TEST(what_a_command_records)
{
	EXPECT_TRUE(strstr(planned("record", "{perf} record {events} -o {output} -- sleep 1"),
			   "only 'sleep'"));
	EXPECT_STREQ("syscall",
		     planned("record", "{perf} record {events} -p {pid} -o {output} sleep 1"));
	EXPECT_STREQ("machine", planned("record", "{perf} record {events} -a -o {output} sleep 1"));
	EXPECT_STREQ("machine",
		     planned("record", "{perf} sched record {events} -o {output} -- {workload}"));
	EXPECT_STREQ("machine", planned("stat", "{perf} stat {events} -a"));
	EXPECT_STREQ("syscall", planned("record", "{perf} record {events} -t {tid} -o {output}"));
	EXPECT_TRUE(
		strstr(planned("record", "{perf} record {events} -t {pid} -o {output}"), "{tid}"));
	EXPECT_TRUE(strstr(planned("record", "{perf} record {events} -p 1 -o {output}"), "{pid}"));
}

TEST(a_command_gets_the_carrier_that_it_selects_and_only_perf_record_can_do_without)
{
	EXPECT_STREQ("syscall", planned("record", "{perf} record -F 999 -g -p {pid} -o {output}"));
	EXPECT_TRUE(
		strstr(planned("stat", "{perf} stat -e cpu-clock:u -p {pid}"), "lacks {events}"));
	EXPECT_STREQ("syscall",
		     planned("record", "{perf} record -e 'raw_syscalls:*' -p {pid} -o {output}"));
	EXPECT_STREQ(
		"page-fault",
		planned("record", "{perf} record -e page-faults:u -c 1 -d -p {pid} -o {output}"));
}

TEST_HARNESS_MAIN
