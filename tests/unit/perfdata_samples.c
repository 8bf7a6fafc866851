// SPDX-License-Identifier: GPL-2.0-only
/* The reader: events, samples and tracepoint fields. */
#include "recording.h"

#include "unit.h"

FOR_EACH_FORM

#define EVERY_FIELD ((1ULL << 24) - 1)
#define TIMES (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)
#define FORMAT_HEAD "name: probe\nID: 7\nformat:\n"

static const char format[] =
	FORMAT_HEAD "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n"
		    "\tfield:unsigned char common_flags;\toffset:2;\tsize:1;\tsigned:0;\n"
		    "\tfield:int common_pid;\toffset:4;\tsize:4;\tsigned:1;\n\n"
		    "\tfield:long id;\toffset:8;\tsize:8;\tsigned:1;\n"
		    "\tfield:unsigned long args[3];\toffset:16;\tsize:24;\tsigned:0;\n"
		    "\tfield:const char * where;\toffset:40;\tsize:8;\tsigned:0;\n"
		    "\tfield:__data_loc char[] text;\toffset:48;\tsize:4;\tsigned:0;\n\n"
		    "print fmt: \"%d\", REC->id / 0 ? (((\n";

TEST_F(each, attributes_come_in_the_hosts_byte_order)
{
	const struct perfdata_event *event;
	struct perfdata *reader = OPEN_RECORDING();

	EXPECT_STREQ("unknown", perfdata__form(reader));
	ASSERT_STREQ("", finish(reader));
	EXPECT_STREQ(variant->pipe ? "pipe" : "file", perfdata__form(reader));
	event = perfdata__event(reader, 1);
	EXPECT_EQ(1, event->index);
	EXPECT_EQ(PERF_TYPE_SOFTWARE, event->attr.type);
	EXPECT_EQ(USUAL, event->attr.sample_type);
	EXPECT_TRUE(event->attr.inherit && event->attr.sample_id_all);
	EXPECT_FALSE(event->attr.disabled || event->attr.mmap_data || event->attr.exclude_host);
	EXPECT_EQ(2, (int)event->attr.precise_ip);
	EXPECT_EQ(4, event->attr.clockid);
	EXPECT_EQ(127, event->attr.sample_max_stack);
	EXPECT_EQ(NULL, event->name);
	EXPECT_EQ(NULL, perfdata__event(reader, 2));
	EXPECT_EQ(event, perfdata__event_of_id(reader, 201));
	EXPECT_EQ(NULL, perfdata__event_of_id(reader, 202));
}

/* A sample with the fields that an event asks for, in the kernel's order. */
static void put_fields(struct image *image, u64 fields)
{
	size_t start = begin_record(image, PERF_RECORD_SAMPLE, 0);

	put(image, 100, 8);
	if (fields & PERF_SAMPLE_IP)
		put(image, 0x1111, 8);
	if (fields & PERF_SAMPLE_TID)
		put_pair(image, 10, 11);
	if (fields & PERF_SAMPLE_TIME)
		put(image, 0x2222, 8);
	if (fields & PERF_SAMPLE_ADDR)
		put(image, 0x3333, 8);
	if (fields & PERF_SAMPLE_ID)
		put(image, 100, 8);
	if (fields & PERF_SAMPLE_STREAM_ID)
		put(image, 999, 8);
	if (fields & PERF_SAMPLE_CPU)
		put_pair(image, 3, 0);
	if (fields & PERF_SAMPLE_PERIOD)
		put(image, 0x4444, 8);
	if (fields & PERF_SAMPLE_READ)
		put(image, 0x5555, 8);
	if (fields & PERF_SAMPLE_CALLCHAIN)
		put_words(image, 2, 901, 902);
	if (fields & PERF_SAMPLE_RAW) {
		put(image, 12, 4);
		put_string(image, "eleven char");
	}
	if (fields & PERF_SAMPLE_BRANCH_STACK)
		put_words(image, 1, 903, 904, 905, 906, 907);
	if (fields & PERF_SAMPLE_REGS_USER)
		put_words(image, PERF_SAMPLE_REGS_ABI_64, 908, 909, 910);
	if (fields & PERF_SAMPLE_STACK_USER)
		put_words(image, 16, 911, 912, 9);
	if (fields & (PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT))
		put(image, 913, 8);
	if (fields & PERF_SAMPLE_DATA_SRC)
		put(image, 914, 8);
	if (fields & PERF_SAMPLE_TRANSACTION)
		put(image, 915, 8);
	if (fields & PERF_SAMPLE_REGS_INTR)
		put_words(image, PERF_SAMPLE_REGS_ABI_32, 916, 917);
	if (fields & PERF_SAMPLE_PHYS_ADDR)
		put(image, 918, 8);
	if (fields & PERF_SAMPLE_CGROUP)
		put(image, 919, 8);
	if (fields & PERF_SAMPLE_DATA_PAGE_SIZE)
		put(image, 920, 8);
	if (fields & PERF_SAMPLE_CODE_PAGE_SIZE)
		put(image, 921, 8);
	if (fields & PERF_SAMPLE_AUX)
		put_words(image, 8, 922);
	end_record(image, start);
}

static bool has_fields(const struct perfdata_record *sample, u64 fields)
{
#define HAS(member, field, value) (sample->member == (fields & PERF_SAMPLE_##field ? (value) : 0))
	return sample->fields == fields && sample->id == 100 && HAS(ip, IP, 0x1111) &&
	       HAS(pid, TID, 10) && HAS(tid, TID, 11) && HAS(time, TIME, 0x2222) &&
	       HAS(addr, ADDR, 0x3333) && HAS(cpu, CPU, 3) && HAS(period, PERIOD, 0x4444) &&
	       HAS(nr_counts, READ, 1) && HAS(callchain_depth, CALLCHAIN, 2) &&
	       HAS(raw_size, RAW, 12) && HAS(stack_size, STACK_USER, 9) &&
	       (fields & PERF_SAMPLE_RAW ? streq(sample->raw, "eleven char") : !sample->raw);
}

TEST_F(each, every_field_is_read_alone_and_with_all_others)
{
	for (int bit = 0; bit <= 25; bit++) {
		u64 fields = (bit < 25 ? 1ULL << bit : EVERY_FIELD) | PERF_SAMPLE_IDENTIFIER;
		struct perfdata *reader;

		self->plan.events[0] = (struct event_plan){
			fields,
			.branch_type = PERF_SAMPLE_BRANCH_HW_INDEX | BRANCH_COUNTERS,
			.registers = 0xb,
			.id = 100,
		};
		self->records.len = 0;
		for (int i = 0; i < 3; i++) {
			put_sample(&self->records, 200, 5);
			for (int repeat = 0; repeat < 3; repeat++)
				put_fields(&self->records, fields);
		}
		reader = OPEN_RECORDING();
		for (int i = 0; i < 12; i++) {
			const struct perfdata_record *sample = next_of(reader, PERF_RECORD_SAMPLE);

			ASSERT_EQ(i % 4 ? 0U : 1U, sample->event->index);
			ASSERT_TRUE(i % 4 == 0 || has_fields(sample, fields))
			TH_LOG("fields %#" PRIx64 ", sample %d", fields, i);
		}
		ASSERT_STREQ("", finish(reader));
	}
}

TEST_F(each, a_flood_keeps_each_samples_own_values_and_place)
{
	const u64 count = 30000; /* several times what the buffer holds */
	struct perfdata *reader;
	struct image image;

	self->plan.events[0].fields |= PERF_SAMPLE_RAW;
	for (u64 i = 0; i < count; i++) {
		size_t start = begin_sample(&self->records, 100 + i / 1000 % 2, i);

		put(&self->records, 12, 4);
		put_bytes(&self->records, &i, sizeof(i));
		put(&self->records, 0, 4);
		end_record(&self->records, start);
	}
	image = assemble(&self->plan, &self->records);
	reader = open_image(image);
	for (u64 i = 0; i < count; i++) {
		const struct perfdata_record *sample = next_of(reader, PERF_RECORD_SAMPLE);

		ASSERT_EQ(i, sample->time);
		ASSERT_EQ(100 + i / 1000 % 2, sample->id);
		ASSERT_EQ(0, memcmp(sample->raw, &i, sizeof(i)));
		ASSERT_EQ(0, memcmp(sample->bytes, image.at + sample->offset, sample->size));
	}
	EXPECT_EQ(NULL, perfdata__next(reader));
	EXPECT_EQ(NULL, perfdata__error(reader));
}

TEST_F(each, damage_within_a_flood_is_found)
{
	self->plan.events[0].fields |= PERF_SAMPLE_RAW;
	for (u64 i = 0; i < 5; i++) {
		size_t start = begin_sample(&self->records, 100, i);

		put_pair(&self->records, 4, 0);
		end_record(&self->records, start);
	}
	poke(&self->records, 2 * 48 + 40, 12, 4);
	EXPECT_ERROR(OPEN_RECORDING(), "has 48 bytes, too few for the fields of event 0");
	poke(&self->records, 2 * 48 + 40, 4, 4);
	poke(&self->records, 2 * 48 + 8, 102, 8);
	EXPECT_ERROR(OPEN_RECORDING(), "has id 102, which belongs to no event");
}

TEST_F(each, counters_are_read_alone_and_in_groups)
{
	const u64 read_format = TIMES | PERF_FORMAT_ID | FORMAT_LOST;
	const struct perfdata_record *sample;
	struct perfdata *reader;

	self->plan.events[0] = (struct event_plan){ PERF_SAMPLE_ID | PERF_SAMPLE_READ,
						    read_format | PERF_FORMAT_GROUP, .id = 100 };
	self->plan.events[1] =
		(struct event_plan){ PERF_SAMPLE_ID | PERF_SAMPLE_READ, read_format, .id = 200 };
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, 2, 77, 78, 5, 100, 0, 6, 200, 9);
	put_record(&self->records, PERF_RECORD_SAMPLE, 200, 7, 77, 78, 200, 8);
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, UINT64_MAX, 77, 78, 5, 100, 0);
	reader = OPEN_RECORDING();
	sample = next_of(reader, PERF_RECORD_SAMPLE);
	ASSERT_EQ(2, sample->nr_counts);
	EXPECT_EQ(0, memcmp(sample->counts, (u64[]){ 5, 100, 0, 6, 200, 9 }, 6 * sizeof(u64)));
	sample = next_of(reader, PERF_RECORD_SAMPLE);
	ASSERT_EQ(1, sample->nr_counts);
	EXPECT_EQ(0, memcmp(sample->counts, (u64[]){ 7, 200, 8 }, 3 * sizeof(u64)));
	EXPECT_ERROR(reader, "too few for the fields of event 0");
}

TEST_F(each, vector_registers_follow_the_others)
{
	size_t start = begin_sample(&self->records, 100, 1), vectors = self->records.len + 16;

	self->plan.events[0].fields |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	self->plan.events[0].registers = 1;
	/* One plain register; then two vectors of two words, and one predicate of one. */
	put_words(&self->records, PERF_SAMPLE_REGS_ABI_64 | 1 << 2, 9, 2, 2, 1, 1, 9, 9, 9, 9, 9);
	put_words(&self->records, 8, 9, 5);
	end_record(&self->records, start);
	EXPECT_EQ(5, next_of(OPEN_RECORDING(), PERF_RECORD_SAMPLE)->stack_size);
	poke(&self->records, vectors + 8, 1ULL << 63, 8);
	EXPECT_ERROR(OPEN_RECORDING(), "too few for the fields of event 0");
}

TEST_F(each, a_kernel_thread_has_no_user_registers_or_stack)
{
	self->plan.events[0].fields =
		PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	self->plan.events[0].registers = 0xff;
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, PERF_SAMPLE_REGS_ABI_NONE, 0);
	EXPECT_STREQ("", finish(OPEN_RECORDING()));
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, PERF_SAMPLE_REGS_ABI_NONE, 8, 1, 9);
	EXPECT_ERROR(OPEN_RECORDING(), "uses more of the user stack than it holds");
}

TEST_F(each, branch_counters_may_be_asked_for_by_another_member)
{
	self->plan.events[0].fields = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_BRANCH_STACK;
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, 1, 901, 902, 903, 904);
	EXPECT_ERROR(OPEN_RECORDING(), "has 56 bytes, but the fields of event 0 fill 48");
	self->plan.events[1].branch_type = BRANCH_COUNTERS;
	EXPECT_STREQ("", finish(OPEN_RECORDING()));
}

TEST_F(each, a_lone_event_needs_no_ids)
{
	self->plan.events[0].id = 0;
	self->plan.events[1].fields = 0;
	put_sample(&self->records, 12345, 1);
	EXPECT_STREQ("", finish(OPEN_RECORDING()));
	self->plan.events[0].id = 100;
	EXPECT_ERROR(OPEN_RECORDING(), "has id 12345, which belongs to no event");
}

TEST_F(each, samples_must_be_told_apart)
{
	put_record(&self->records, PERF_RECORD_SAMPLE, 200, 200);
	self->plan.events[1].fields = PERF_SAMPLE_IP | PERF_SAMPLE_ID;
	EXPECT_ERROR(OPEN_RECORDING(), "an event that keeps its id elsewhere");
	self->plan.events[0].fields = PERF_SAMPLE_IP;
	EXPECT_ERROR(OPEN_RECORDING(), "has no id to tell the recording's events apart");
	self->plan.events[0].fields = PERF_SAMPLE_IP | PERF_SAMPLE_TIME | PERF_SAMPLE_ID;
	EXPECT_ERROR(OPEN_RECORDING(), "has 24 bytes, too few to hold its id");
	self->plan.events[1].id = 101;
	EXPECT_ERROR(OPEN_RECORDING(), "id 101 is given to both event 0 and event 1");
}

TEST_F(each, a_sample_must_fit_fields_that_are_known)
{
	put_record(&self->records, PERF_RECORD_SAMPLE, 100, 0);
	EXPECT_ERROR(OPEN_RECORDING(), "has 24 bytes, too few for the fields of event 0");
	self->plan.events[0].fields = PERF_SAMPLE_IDENTIFIER;
	EXPECT_ERROR(OPEN_RECORDING(), "has 24 bytes, but the fields of event 0 fill 16");
	self->plan.events[0].fields |= 1ULL << 40;
	EXPECT_ERROR(OPEN_RECORDING(), "has fields that this reader does not know");
}

static u64 value_of(struct perfdata *reader, const struct perfdata_record *sample, const char *name,
		    u32 element)
{
	struct perfdata_field field;
	u64 value;

	if (!perfdata__field(reader, sample->event, name, &field) ||
	    !perfdata__field_value(sample, &field, element, &value))
		return UINT64_MAX;
	return value;
}

static struct perfdata *open_tracepoint(struct plan *plan, struct image *records)
{
	size_t start;

	plan->events[0].fields |= PERF_SAMPLE_RAW;
	plan->events[0].tracepoint = 7;
	records->len = 0;
	start = begin_sample(records, 100, 1);
	put(records, 44, 4);
	put(records, 7, 2);
	put(records, 0x81, 1);
	put(records, 0, 1);
	put(records, 4321, 4);
	put_words(records, 110, 0x0102030405060708, 2, 3);
	put(records, 0, 4);
	end_record(records, start);
	return open_image(assemble(plan, records));
}

TEST_F(each, tracepoint_fields_are_found_by_name)
{
	const struct perfdata_record *sample;
	struct perfdata_field field;
	struct perfdata *reader;
	u64 values[4] = {};

	self->plan.format = format;
	reader = open_tracepoint(&self->plan, &self->records);
	sample = next_of(reader, PERF_RECORD_SAMPLE);
	EXPECT_STREQ("sys:probe", sample->event->name);
	EXPECT_EQ(7, value_of(reader, sample, "common_type", 0));
	EXPECT_EQ(0x81, value_of(reader, sample, "common_flags", 0));
	EXPECT_EQ(4321, value_of(reader, sample, "common_pid", 0));
	EXPECT_EQ(110, value_of(reader, sample, "id", 0));
	EXPECT_EQ(3, value_of(reader, sample, "args", 2));
	EXPECT_EQ(UINT64_MAX, value_of(reader, sample, "args", 3));
	ASSERT_TRUE(perfdata__field(reader, sample->event, "args", &field));
	EXPECT_TRUE(perfdata__field_values(sample, &field, 3, values));
	EXPECT_EQ(0, memcmp(values, (u64[]){ 0x0102030405060708, 2, 3, 0 }, sizeof(values)));
	EXPECT_FALSE(perfdata__field_values(sample, &field, 4, values));

	/* The sample ends in the middle of this one. */
	ASSERT_TRUE(perfdata__field(reader, sample->event, "where", &field));
	EXPECT_FALSE(perfdata__field_value(sample, &field, 0, values));
	EXPECT_FALSE(perfdata__field_values(sample, &field, 1, values));
	EXPECT_FALSE(perfdata__field(reader, sample->event, "text", &field));
	EXPECT_FALSE(perfdata__field(reader, sample->event, "pid", &field));
	EXPECT_FALSE(perfdata__field(reader, perfdata__event(reader, 1), "id", &field));
}

TEST_F(each, a_malformed_declaration_hides_its_field_in_silence)
{
	static const char *const formats[] = {
		FORMAT_HEAD "\tfield: id;\toffset:8;\tsize:8;\n",
		FORMAT_HEAD "\tfield:long id[",
		FORMAT_HEAD "\tfield:long id[1/0];\toffset:8;\tsize:8;\n",
		FORMAT_HEAD "\tfield:long id[9];\toffset:8;\tsize:8;\n",
		FORMAT_HEAD "\tfield:long id;\toffset:-8;\tsize:8;\n",
		FORMAT_HEAD "\tfield:long id;\toffset:8;\tsize:3;\n",
		FORMAT_HEAD "\tfield:long id;\toffset:8;\tsize:0;\n",
		FORMAT_HEAD "\tfield:long __attribute__ id;\toffset:8;\tsize:8;\n",
		FORMAT_HEAD "\tfield:\"long id;\toffset:8;\tsize:8;\n",
	};
	int output __close = memfd_create("output", MFD_CLOEXEC), saved __close = dup(2);
	unsigned int found = 0;

	dup2(output, STDERR_FILENO);
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		struct perfdata_field field;
		struct perfdata *reader;

		self->plan.format = formats[i];
		reader = open_tracepoint(&self->plan, &self->records);
		if (perfdata__field(reader, next_of(reader, PERF_RECORD_SAMPLE)->event, "id",
				    &field))
			found |= 1U << i;
	}
	dup2(saved, STDERR_FILENO);
	EXPECT_EQ(0, found);
	EXPECT_EQ(0, lseek(output, 0, SEEK_END));
}

TEST_F(each, a_tracepoints_name_is_printable)
{
	struct perfdata *reader;

	self->plan.format = "name: a\033[2Jb\nID: 7\n";
	reader = open_tracepoint(&self->plan, &self->records);
	EXPECT_STREQ("sys:a\\x1b[2Jb", next_of(reader, PERF_RECORD_SAMPLE)->event->name);
	self->plan.format = "name: probe\nformat:\n";
	EXPECT_ERROR(OPEN_RECORDING(), "format does not start with its name and id");
}

TEST_HARNESS_MAIN
