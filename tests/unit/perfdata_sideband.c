// SPDX-License-Identifier: GPL-2.0-only
/* The reader: records other than samples, and what they say of loss. */
#include "recording.h"

#include "unit.h"

FOR_EACH_FORM

#define MISC_BPF (1 << 15)

static void put_named(struct image *image, u32 type, size_t gap, const char name[8], u64 id)
{
	size_t start = begin_record(image, type, 0);

	put_pair(image, 20, 21);
	put_bytes(image, NULL, gap);
	put_bytes(image, name, 8);
	end_with_trailer(image, start, id, id ? 5 : 0);
}

static void put_lost_samples(struct image *image, u16 misc, u64 id, u64 time)
{
	size_t start = begin_record(image, PERF_RECORD_LOST_SAMPLES, misc);

	put(image, 42, 8);
	end_with_trailer(image, start, id, time);
}

TEST_F(each, tasks_and_names_are_read)
{
	const struct perfdata_record *record;
	struct perfdata *reader;
	size_t start;

	put_named(&self->records, PERF_RECORD_COMM, 0, "a-shell", 200);
	put_named(&self->records, PERF_RECORD_MMAP, 24, "/bin/sh", 100);
	put_named(&self->records, PERF_RECORD_MMAP2, 56, "/bin/ls", 100);
	start = begin_record(&self->records, PERF_RECORD_FORK, 0);
	put_pair(&self->records, 30, 31);
	put_pair(&self->records, 32, 33);
	put(&self->records, 6, 8);
	end_with_trailer(&self->records, start, 101, 7);
	reader = OPEN_RECORDING();

	record = next_of(reader, PERF_RECORD_COMM);
	EXPECT_STREQ("a-shell", record->name);
	EXPECT_TRUE(record->task_pid == 20 && record->task_tid == 21);
	EXPECT_TRUE(record->pid == 10 && record->tid == 11 && record->cpu == 3);
	EXPECT_TRUE(record->time == 5 && record->id == 200 && record->fields == USUAL);
	EXPECT_EQ(perfdata__event(reader, 1), record->event);
	EXPECT_STREQ("/bin/sh", next_of(reader, PERF_RECORD_MMAP)->name);
	EXPECT_STREQ("/bin/ls", next_of(reader, PERF_RECORD_MMAP2)->name);
	record = next_of(reader, PERF_RECORD_FORK);
	EXPECT_TRUE(record->task_pid == 30 && record->parent_pid == 31 && record->task_tid == 32);
	EXPECT_TRUE(record->time == 7 && !record->name);
	EXPECT_STREQ("", finish(reader));
}

/* With no prot, it is as kernels before 3.16 write it. */
static void put_mmap2(struct image *image, u32 prot, const char *name, size_t name_size)
{
	size_t start = begin_record(image, PERF_RECORD_MMAP2, 0);

	put_pair(image, 20, 21);
	put_bytes(image, NULL, 48);
	if (prot)
		put_pair(image, prot, MAP_PRIVATE);
	put_bytes(image, name, name_size);
	end_with_trailer(image, start, 100, 5);
}

TEST_F(each, an_old_kernels_mmap2_is_read_beside_the_newer_kind)
{
	static const char *const releases[] = { "3.10.0-123.el7.x86_64", "3.9", NULL };

	put_mmap2(&self->records, 0, "[stack]", 8);
	put_mmap2(&self->records, 0, "/usr/bin/sample", 16);
	put_mmap2(&self->records, PROT_READ | PROT_EXEC, "/bin/ls", 8);
	for (size_t i = 0; i < ARRAY_SIZE(releases); i++) {
		struct perfdata *reader;

		self->plan.release = releases[i];
		reader = OPEN_RECORDING();
		EXPECT_STREQ("[stack]", next_of(reader, PERF_RECORD_MMAP2)->name);
		EXPECT_STREQ("/usr/bin/sample", next_of(reader, PERF_RECORD_MMAP2)->name);
		EXPECT_STREQ("/bin/ls", next_of(reader, PERF_RECORD_MMAP2)->name);
		EXPECT_STREQ("", finish(reader));
	}
}

TEST_F(each, an_mmap2_whose_name_does_not_end_is_still_refused)
{
	static const char *const newer[] = { "3.16.0", "4.4.0-1", "10.1" };

	put_mmap2(&self->records, PROT_READ, NULL, 0);
	EXPECT_ERROR(OPEN_RECORDING(), "the MMAP2 record has a name that does not end");
	self->records.len = 0;
	put_mmap2(&self->records, 0, "too-long", 8);
	EXPECT_ERROR(OPEN_RECORDING(), "the MMAP2 record has a name that does not end");
	self->records.len = 0;
	put_mmap2(&self->records, 0, "[stack]", 8);
	for (size_t i = 0; i < ARRAY_SIZE(newer); i++) {
		self->plan.release = newer[i];
		EXPECT_ERROR(OPEN_RECORDING(), "the MMAP2 record has a name that does not end");
	}
}

TEST_F(each, deferred_callchains_are_read_and_so_is_who_asks_for_them)
{
	size_t start = begin_record(&self->records, PERFDATA_CALLCHAIN_DEFERRED, 0);
	const struct perfdata_record *record;
	const struct perfdata_event *sampled;
	struct perfdata *reader;

	self->plan.events[0].defer_output = true;
	self->plan.events[1].defer_callchain = true;
	put_words(&self->records, 77, 2, 0x1000, 0x2000);
	end_with_trailer(&self->records, start, 100, 5);
	reader = OPEN_RECORDING();
	record = next_of(reader, PERFDATA_CALLCHAIN_DEFERRED);
	sampled = perfdata__event(reader, 1);
	EXPECT_TRUE(record->callchain_depth == 2 && record->time == 5);
	EXPECT_TRUE(record->event->defers_callchains && !record->event->wants_deferred_callchains);
	EXPECT_TRUE(!sampled->defers_callchains && sampled->wants_deferred_callchains);
	poke(&self->records, 16, 3, 8);
	EXPECT_ERROR(OPEN_RECORDING(), "CALLCHAIN_DEFERRED record claims 3 addresses, but holds 2");
}

TEST(scheduler_statistics_need_no_events)
{
	struct image image = {};
	struct perfdata *reader;

	put_bytes(&image, "PERFILE2", 8);
	put_words(&image, FILE_HEADER_SIZE, ATTR_SIZE + 16, FILE_HEADER_SIZE, 0, FILE_HEADER_SIZE,
		  32, 0, 0, 1ULL << 32, 0, 0, 0);
	put_record(&image, 85, 1, 2, 3);
	put_words(&image, image.len + 16, 0);
	reader = open_image(image);
	EXPECT_STREQ("SCHEDSTAT_CPU", perfdata__type_name(next_of(reader, 85)->type));
	EXPECT_STREQ("", finish(reader));
}

TEST_F(each, what_perf_made_up_names_no_event_and_no_time)
{
	const struct perfdata_record *record;

	put_named(&self->records, PERF_RECORD_COMM, 0, "a-shell", 0);
	record = next_of(OPEN_RECORDING(), PERF_RECORD_COMM);
	EXPECT_STREQ("a-shell", record->name);
	EXPECT_EQ(NULL, record->event);
	EXPECT_EQ(0, record->fields);
}

TEST_F(each, a_trailer_has_the_layout_of_its_own_event)
{
	const struct perfdata_record *record;

	self->plan.events[0].fields = PERF_SAMPLE_IDENTIFIER;
	self->plan.events[1].fields =
		PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID;
	put_record(&self->records, PERF_RECORD_SWITCH, 77, 200, 999, 200);
	record = next_of(OPEN_RECORDING(), PERF_RECORD_SWITCH);
	EXPECT_TRUE(record->time == 77 && record->id == 200 && !record->pid);
	put_record(&self->records, PERF_RECORD_SWITCH, 77, 100);
	EXPECT_ERROR(OPEN_RECORDING(),
		     "SWITCH record has 24 bytes, but with its sample id it needs 16");
}

TEST_F(each, a_size_that_the_kernel_overstates_is_accepted)
{
	size_t start = begin_record(&self->records, PERF_RECORD_KSYMBOL, 0);

	self->plan.events[0].fields = PERF_SAMPLE_IDENTIFIER;
	put_words(&self->records, 1, 2);
	put_string(&self->records, "bpf_foo");
	end_with_trailer(&self->records, start, 200, 5);
	put_words(&self->records, 901, 902, 903, 904);
	end_record(&self->records, start);
	EXPECT_EQ(5, next_of(OPEN_RECORDING(), PERF_RECORD_KSYMBOL)->time);
}

TEST_F(each, a_malformed_record_is_refused)
{
	put_named(&self->records, PERF_RECORD_COMM, 0, "a-shell", 300);
	EXPECT_ERROR(OPEN_RECORDING(), "the COMM record has id 300, which belongs to no event");
	self->records.len = 0;
	put_named(&self->records, PERF_RECORD_COMM, 0, "too-long", 100);
	EXPECT_ERROR(OPEN_RECORDING(), "the COMM record has a name that does not end");
	self->records.len = 0;
	put_record(&self->records, PERF_RECORD_COMM, 0, 0, 100);
	EXPECT_ERROR(OPEN_RECORDING(), "has 32 bytes, but with its sample id it needs at least 48");
	self->records.len = 0;
	put_record(&self->records, PERF_RECORD_FORK, 0);
	EXPECT_ERROR(OPEN_RECORDING(), "the FORK record has 16 bytes, but needs at least 32");
	poke(&self->records, 6, 12, 2);
	EXPECT_ERROR(OPEN_RECORDING(), "the FORK record has 12 bytes, not a multiple of 8");
	poke(&self->records, 6, 4, 2);
	EXPECT_ERROR(OPEN_RECORDING(), "the FORK record claims 4 bytes, less than its own header");
	self->records.len = 0;
	put_record(&self->records, ID_INDEX, 2, 0, 0, 0, 0);
	EXPECT_ERROR(OPEN_RECORDING(), "the ID_INDEX record has 48 bytes, too few for 2 entries");
}

TEST_F(each, the_four_kinds_of_loss_are_told_apart)
{
	static const enum perfdata_loss kinds[] = { PERFDATA_LOSS_HARDWARE, PERFDATA_LOSS_TOTAL,
						    PERFDATA_LOSS_FILTERED };
	size_t start = begin_record(&self->records, PERF_RECORD_LOST, 0);
	const struct perfdata_record *record;
	struct perfdata *reader;

	put_words(&self->records, 100, 41);
	end_with_trailer(&self->records, start, 100, 5);
	put_lost_samples(&self->records, 0, 200, 5);
	put_lost_samples(&self->records, 0, 201, 0);
	put_lost_samples(&self->records, MISC_BPF, 200, 0);
	put_sample(&self->records, 100, 6);
	reader = OPEN_RECORDING();
	record = next_of(reader, PERF_RECORD_LOST);
	EXPECT_TRUE(record->loss == PERFDATA_LOSS_RING && record->lost == 41);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		record = next_of(reader, PERF_RECORD_LOST_SAMPLES);
		EXPECT_EQ(kinds[i], record->loss);
		EXPECT_EQ(42, record->lost);
		EXPECT_EQ(perfdata__event(reader, 1), record->event);
		EXPECT_EQ(i ? (u64)PERF_SAMPLE_IDENTIFIER : USUAL, record->fields);
	}
	record = next_of(reader, PERF_RECORD_SAMPLE);
	EXPECT_TRUE(record->loss == PERFDATA_LOSS_NONE && !record->lost);
}

TEST_F(each, without_a_trailer_a_total_needs_the_read_format_that_yields_it)
{
	self->plan.events[0].no_trailer = true;
	self->plan.events[1].fields = 0;
	put_lost_samples(&self->records, 0, 100, 0);
	EXPECT_EQ(PERFDATA_LOSS_HARDWARE,
		  next_of(OPEN_RECORDING(), PERF_RECORD_LOST_SAMPLES)->loss);
	self->plan.events[0].read_format = FORMAT_LOST;
	EXPECT_EQ(PERFDATA_LOSS_TOTAL, next_of(OPEN_RECORDING(), PERF_RECORD_LOST_SAMPLES)->loss);
}

TEST_F(each, a_total_with_no_id_is_a_total_of_no_event)
{
	const struct perfdata_record *record;

	put_record(&self->records, PERF_RECORD_LOST_SAMPLES, 42, 0, 0);
	record = next_of(OPEN_RECORDING(), PERF_RECORD_LOST_SAMPLES);
	EXPECT_TRUE(record->loss == PERFDATA_LOSS_TOTAL && record->lost == 42 && !record->event);
}

TEST_F(each, an_unknown_type_is_yielded)
{
	struct perfdata *reader;

	put_record(&self->records, 50, 1, 2);
	put_record(&self->records, 0x7fffffff, 1);
	put_sample(&self->records, 100, 1);
	reader = OPEN_RECORDING();
	EXPECT_EQ(24, next_of(reader, 50)->size);
	EXPECT_EQ(16, next_of(reader, 0x7fffffff)->size);
	EXPECT_EQ(1, next_of(reader, PERF_RECORD_SAMPLE)->time);
	EXPECT_EQ(NULL, perfdata__type_name(50));
	EXPECT_EQ(NULL, perfdata__type_name(0x7fffffff));
	EXPECT_STREQ("FINISHED_ROUND", perfdata__type_name(PERFDATA_FINISHED_ROUND));
}

TEST_HARNESS_MAIN
