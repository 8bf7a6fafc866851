// SPDX-License-Identifier: GPL-2.0-only
/* The reader: where records come from. Headers, forms, compression and truncation. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "recording.h"

#include "unit.h"

FOR_EACH_FORM

#define FORMAT "name: probe\nID: 7\n"

static struct image samples(bool big, u64 count)
{
	struct image records = { .big = big };

	for (u64 time = 1; time <= count; time++)
		put_sample(&records, 100, time);
	return records;
}

/* How many samples there are, if their times count up from 1 and no error follows; else 0. */
static u64 count_samples(struct perfdata *reader)
{
	const struct perfdata_record *record;
	u64 count = 0;

	while ((record = perfdata__next(reader))) {
		if (record->type == PERF_RECORD_SAMPLE && record->time != ++count)
			return 0;
	}
	return perfdata__error(reader) ? 0 : count;
}

static void put_pieces(struct image *image, u32 type, struct image packed, size_t size)
{
	for (size_t at = 0; at < packed.len; at += size) {
		put_piece(image, type, packed.at + at, MIN(size, packed.len - at));
		put_round(image);
	}
}

static struct image packed_samples(bool big, u64 count)
{
	struct image records = samples(big, count);

	return compress(&records);
}

TEST_F(each, compressed_data_may_be_cut_anywhere)
{
	struct image packed = packed_samples(variant->big, 40);

	for (size_t size = 1; size <= packed.len; size++) {
		self->records.len = 0;
		put_pieces(&self->records, size % 2 ? PERFDATA_COMPRESSED : PERFDATA_COMPRESSED2,
			   packed, size);
		ASSERT_EQ(40, count_samples(OPEN_RECORDING()));
	}
}

TEST_F(each, a_record_may_span_compressed_records)
{
	struct image records = samples(variant->big, 3), half = records, packed;
	const struct perfdata_record *record;
	struct perfdata *reader;
	u64 second;

	/* Two zstd frames, of which the first ends within the second sample. */
	half.len = 50;
	for (int i = 0; i < 2; i++) {
		packed = compress(&half);
		put_bytes(&packed, "\1\0\0", 3); /* an empty block that ends the frame */
		put_pieces(&self->records, PERFDATA_COMPRESSED, packed, packed.len);
		half = (struct image){ records.at + 50, records.len - 50 };
	}
	reader = OPEN_RECORDING();
	EXPECT_FALSE(next_of(reader, PERFDATA_COMPRESSED)->compressed);
	EXPECT_EQ(1, next_of(reader, PERF_RECORD_SAMPLE)->time);
	EXPECT_FALSE(next_of(reader, PERFDATA_FINISHED_ROUND)->compressed);
	second = next_of(reader, PERFDATA_COMPRESSED)->offset;
	for (u64 time = 2; time <= 3; time++) {
		record = next_of(reader, PERF_RECORD_SAMPLE);
		EXPECT_TRUE(record->time == time && record->compressed && record->offset == second);
	}
	EXPECT_STREQ("", finish(reader));
}

TEST_F(each, one_compressed_record_may_hold_more_than_the_buffer)
{
	put_pieces(&self->records, PERFDATA_COMPRESSED, packed_samples(variant->big, 50000), 65000);
	EXPECT_EQ(50000, count_samples(OPEN_RECORDING()));
}

TEST_F(each, damaged_compressed_data_is_refused)
{
	struct image records = samples(variant->big, 40), packed = compress(&records);

	put_piece(&self->records, PERFDATA_COMPRESSED2, packed.at, packed.len - 1);
	EXPECT_ERROR(OPEN_RECORDING(), "truncated: the compressed data ends inside a zstd block");
	poke(&self->records, 8, 60000, 8);
	EXPECT_ERROR(OPEN_RECORDING(), "claims 60000 bytes of data, but has room for");
	self->records.len = 0;
	put_piece(&self->records, PERFDATA_COMPRESSED, packed.at + 1, packed.len - 1);
	EXPECT_ERROR(OPEN_RECORDING(), "the compressed data cannot be decompressed: ");
	self->records.len = 0;
	put_piece(&self->records, PERFDATA_COMPRESSED, (const u8 *)"\x28\xb5\x2f\xfd\0\x90", 6);
	EXPECT_ERROR(OPEN_RECORDING(), "requires too much memory");
	self->records.len = 0;
	records.len -= 10;
	put_pieces(&self->records, PERFDATA_COMPRESSED, compress(&records), 100);
	EXPECT_ERROR(OPEN_RECORDING(), "the compressed data ends 30 bytes into a record");
	packed = compress(&self->records);
	self->records.len = 0;
	put_piece(&self->records, PERFDATA_COMPRESSED, packed.at, packed.len);
	EXPECT_ERROR(OPEN_RECORDING(), "in compressed data, the COMPRESSED record is of a type");
}

TEST_F(each, an_auxtrace_payload_is_passed_over)
{
	put_sample(&self->records, 100, 1);
	put_record(&self->records, AUXTRACE, 600000, 0, 0, 0, 0);
	put_bytes(&self->records, NULL, 600000);
	put_sample(&self->records, 100, 2);
	EXPECT_EQ(2, count_samples(OPEN_RECORDING()));
	put_record(&self->records, AUXTRACE, 9, 0, 0, 0, 0);
	put(&self->records, 0, 8);
	EXPECT_ERROR(OPEN_RECORDING(), "the AUXTRACE payload has 9 bytes, but only 8 are left");
}

TEST_F(each, every_truncation_that_can_show_does)
{
	struct image image, cut;
	size_t accepted = 0;

	self->plan.format = FORMAT;
	self->records = samples(variant->big, 3);
	image = cut = assemble(&self->plan, &self->records);
	for (cut.len = 1; cut.len < image.len; cut.len++) {
		const char *error = finish(open_image(cut));

		accepted += !*error;
		ASSERT_TRUE(!*error ||
			    (starts_with(error, "offset ") && strstr(error, ": truncated: ")))
		TH_LOG("at %zu bytes: %s", cut.len, error);
	}
	/* A pipe may end after any record: two events, the tracing data, or two of the samples. */
	EXPECT_EQ(variant->pipe ? 5U : 0U, accepted);
	EXPECT_EQ(3, count_samples(open_image(image)));
}

TEST_F(each, text_among_the_records_is_named)
{
	self->records = samples(variant->big, 1);
	put_string(&self->records, "[ perf record: Woken up 1 times to write data ]\n[ perf");
	EXPECT_ERROR(OPEN_RECORDING(), "\"[ perf record: Woken up 1 times to write data ]\": these "
				       "are perf's own messages, so its standard error");
	self->records = samples(variant->big, 1);
	put_string(&self->records, "hello,\tworld\n");
	EXPECT_ERROR(OPEN_RECORDING(), "\"hello,\\x09world\": some program's standard output");
}

/* Standard input becomes a pipe that yields a few bytes at a time, and does not block. */
static struct perfdata *open_stream(struct image image)
{
	static struct perfdata *reader;
	int ends[2];

	if (pipe(ends) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
		return NULL;
	if (!fork()) {
		close(ends[0]);
		for (size_t at = 0; at < image.len; at += 7)
			file__write_all(ends[1], image.at + at, MIN(7, image.len - at));
		_exit(0);
	}
	close(ends[1]);
	dup2(ends[0], STDIN_FILENO);
	close(ends[0]);
	perfdata__close(reader);
	return reader = perfdata__open("-");
}

TEST_F(each, standard_input_need_not_seek)
{
	struct image image;

	self->plan.format = FORMAT;
	self->records = samples(variant->big, 500);
	image = assemble(&self->plan, &self->records);
	EXPECT_EQ(500, count_samples(open_stream(image)));
	setenv("TMPDIR", "/dev/null", 1);
	if (variant->pipe) {
		EXPECT_EQ(500, count_samples(open_stream(image)));
	} else {
		EXPECT_ERROR(open_stream(image), "cannot copy the stream, which is in file form");
	}
}

static void save(const char *folder, const char *name, struct image image)
{
	char *path __free = xasprintf("%s/%s", folder, name);
	int fd __close = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	if (fd < 0 || file__write_all(fd, image.at, image.len))
		die(EXIT_BROKEN, "cannot write %s", path);
}

static struct perfdata *reopen(const char *path)
{
	static struct perfdata *reader;

	perfdata__close(reader);
	return reader = perfdata__open(path);
}

TEST(a_directory_has_a_zstd_stream_in_each_part)
{
	const struct plan plan = { .events = { { USUAL, .id = 100 } }, .directory = true };
	struct image head = samples(false, 1), part = {};
	char *folder __free = dir__temporary(), *data __free = xasprintf("%s/data", folder);
	struct perfdata *reader;

	EXPECT_ERROR(reopen(folder), "offset 0: cannot open \"data\" in the directory");
	mkfifo(data, 0600);
	EXPECT_ERROR(reopen(folder), "\"data\" in the directory is not a file");
	unlink(data);
	save(folder, "data", assemble(&plan, &head));
	EXPECT_ERROR(reopen(data), "this is one part of a recording: name its directory");
	EXPECT_ERROR(reopen(folder), "cannot open \"data.0\"");
	put_pieces(&part, PERFDATA_COMPRESSED, packed_samples(false, 1), 20);
	save(folder, "data.0", part);
	save(folder, "data.2", part);
	save(folder, "data.old", part);
	EXPECT_ERROR(reopen(folder), "cannot open \"data.1\"");
	save(folder, "data.1", (struct image){});

	reader = reopen(folder);
	EXPECT_EQ(0, next_of(reader, PERF_RECORD_SAMPLE)->part);
	EXPECT_EQ(1, next_of(reader, PERF_RECORD_SAMPLE)->part);
	EXPECT_EQ(3, next_of(reader, PERF_RECORD_SAMPLE)->part);
	EXPECT_STREQ("", finish(reader));
	EXPECT_STREQ("directory", perfdata__form(reader));
	head.len--;
	save(folder, "data.1", head);
	EXPECT_ERROR(reopen(folder),
		     "offset 0 of data.1: truncated: the file ends 39 bytes into a record of 40");
	dir__remove(folder);
}

TEST(what_is_not_a_recording_is_refused)
{
	EXPECT_EQ(NULL, perfdata__open("/dev/null/absent"));
	EXPECT_EQ(ENOTDIR, errno);
	EXPECT_ERROR(reopen("/dev/null"), "offset 0: the file is empty");
	EXPECT_ERROR(reopen("/dev/zero"), "offset 0: not a perf.data file");
	EXPECT_ERROR(open_image((struct image){ (u8 *)"PERFFILE", 8 }), "version 1 of perf.data");
}

/* A file of one event and one sample, in which one number has been replaced. */
static struct image altered(size_t offset, u64 value, size_t width)
{
	const struct plan plan = { .events = { { USUAL, .id = 100 } }, .format = FORMAT };
	struct image records = samples(false, 1), image = assemble(&plan, &records);

	poke(&image, offset, value, width);
	return image;
}

TEST(a_damaged_header_is_refused)
{
	enum {
		ATTRS = 104,
		IDS = ATTRS + ATTR_SIZE,
		DATA = IDS + 32,
		TABLE = DATA + 40
	};
	static const struct {
		size_t offset;
		u64 value;
		const char *error;
	} damage[] = {
		{ 8, 100, "offset 8: the header claims 100 bytes" },
		{ 16, 8, "offset 16: the header gives each event 8 bytes" },
		{ 16, 1ULL << 40, "offset 16: the header gives each event" },
		{ 24, UINT64_MAX, "but its attribute section has 144 bytes at offset" },
		{ 32, 0, "offset 24: the attribute section has 0 bytes" },
		{ 32, 100, "offset 24: the attribute section has 100 bytes" },
		{ 40, 200, "the header, the attributes and the data overlap" },
		{ 48, UINT64_MAX, "but its data section has 18446744073709551615 bytes" },
		{ 48, 0, "offset 48: the header gives a data size of 0" },
		{ ATTRS, 500ULL << 32, "offset 104: an event's attributes claim 500 bytes" },
		{ IDS, 1 << 20, "but its list of ids has 16 bytes at offset 1048576" },
		{ IDS + 8, 12, "an event's ids take 12 bytes, not a multiple of 8" },
		{ IDS + 8, 1ULL << 40, "more event ids than the limit of 4194304" },
		{ DATA, 48ULL << 48 | 9, "the data section ends 40 bytes into a record of 48" },
		{ TABLE + 8, 80, "the tracing data describes more than its 80 bytes hold" },
		{ TABLE + 24, 9, "but its feature 3 has 9 bytes" },
		{ TABLE + 32, 0, "the tracing data has a malformed header" },
	};

	ASSERT_STREQ("", finish(open_image(altered(0, 'P', 1))));
	for (size_t i = 0; i < ARRAY_SIZE(damage); i++)
		EXPECT_ERROR(open_image(altered(damage[i].offset, damage[i].value, 8)),
			     damage[i].error);
}

TEST(a_recorder_that_died_is_told_from_one_that_saw_nothing)
{
	const struct plan plan = { .events = { { USUAL, .id = 100 } } };
	struct image image = assemble(&plan, &(struct image){});

	EXPECT_STREQ("", finish(open_image(image)));
	image.len -= 24; /* all of its features */
	EXPECT_ERROR(open_image(image), "with 0 bytes to follow: the recorder died");
	poke(&image, 72, 0, 8);
	EXPECT_STREQ("", finish(open_image(image)));
	put_sample(&image, 100, 1);
	EXPECT_ERROR(open_image(image), "with 40 bytes to follow: the recorder died");
}

TEST(the_features_of_a_32_bit_big_endian_writer_are_found)
{
	const struct plan plan = { .big = true,
				   .events = { { USUAL, .tracepoint = 7 } },
				   .format = FORMAT };
	struct image image = assemble(&plan, &(struct image){});
	struct perfdata *reader;

	poke(&image, 72, (u64)(1 << 1 | 1 << 3) << 32, 8);
	reader = open_image(image);
	ASSERT_STREQ("", finish(reader));
	EXPECT_STREQ("sys:probe", perfdata__event(reader, 0)->name);
}

TEST(a_pipe_must_describe_its_events_first_and_within_limits)
{
	const struct plan plan = { .pipe = true };
	struct image records = samples(false, 1);

	EXPECT_ERROR(open_image(assemble(&plan, &records)),
		     "offset 16: the SAMPLE record comes before any event is described");
	poke(&records, 0, PERF_RECORD_COMM, 4);
	EXPECT_ERROR(open_image(assemble(&plan, &records)), "COMM record comes before any event");
	records.len = 0;
	put_record(&records, TRACING_DATA, 1 << 30);
	EXPECT_ERROR(open_image(assemble(&plan, &records)), "bytes; the limit is 67108864");
	records.len = 0;
	for (int i = 0; i <= 65536; i++)
		put_record(&records, ATTR, 0, 0, 0, 0, 0, 0, 0, 0);
	EXPECT_ERROR(open_image(assemble(&plan, &records)), "more events than the limit of 65536");
}

TEST_HARNESS_MAIN
