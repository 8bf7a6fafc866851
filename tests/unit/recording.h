/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Builds small recordings in memory, byte by byte and in either byte order. It
 * shares no layout with the reader. Each test is a process, so nothing is freed.
 */
#ifndef TESTS_RECORDING_H
#define TESTS_RECORDING_H

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include "base/file.h"
#include "formats/perfdata/perfdata.h"

enum {
	ATTR = 64,
	TRACING_DATA = 66,
	ID_INDEX = 69,
	AUXTRACE = 71,
	FEATURE = 80
};
enum {
	ATTR_SIZE = 128,
	FILE_HEADER_SIZE = 104,
	FORMAT_LOST = 1 << 4,
	BRANCH_COUNTERS = 1 << 19
};

/* What perf gives a tracepoint, less its raw data. */
#define USUAL (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU)

struct image {
	u8 *at;
	size_t len;
	bool big;
};

struct event_plan {
	u64 fields, read_format, branch_type, registers;
	u64 tracepoint; /* or 0, for a software event */
	u64 id;		/* it is given this one and the next; or none */
	bool no_trailer, defer_callchain, defer_output;
};

struct plan {
	bool big, pipe;
	struct event_plan events[3]; /* up to the first with no fields */
	const char *format;	     /* of one tracepoint, of the system "sys" */
	bool directory;
	const char *release; /* of the kernel; or NULL */
};

/* Appends bytes, or zeros for NULL. The buffers stay reachable, for leak checkers. */
static inline void put_bytes(struct image *image, const void *bytes, size_t size)
{
	static VEC(u8 *) kept;

	if (!image->at) {
		image->at = xcalloc(8 << 20, 1);
		*vec_push(&kept) = image->at;
	}
	if (image->len + size > 8 << 20)
		die(EXIT_BROKEN, "the image is full");
	if (bytes)
		memcpy(image->at + image->len, bytes, size);
	else
		memset(image->at + image->len, 0, size);
	image->len += size;
}

static inline void poke(struct image *image, size_t offset, u64 value, size_t width)
{
	for (size_t i = 0; i < width; i++)
		image->at[offset + (image->big ? width - 1 - i : i)] = (u8)(value >> (8 * i));
}

static inline void put(struct image *image, u64 value, size_t width)
{
	put_bytes(image, NULL, width);
	poke(image, image->len - width, value, width);
}

static inline void put_array(struct image *image, const u64 *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		put(image, words[i], 8);
}

#define put_words(image, ...) \
	put_array(image, (u64[]){ __VA_ARGS__ }, ARRAY_SIZE(((u64[]){ __VA_ARGS__ })))

static inline void put_pair(struct image *image, u32 first, u32 second)
{
	put(image, first, 4);
	put(image, second, 4);
}

static inline void put_string(struct image *image, const char *text)
{
	put_bytes(image, text, strlen(text) + 1);
}

/* Returns what end_record() needs. */
static inline size_t begin_record(struct image *image, u32 type, u16 misc)
{
	put(image, type, 4);
	put(image, misc, 2);
	put(image, 0, 2);
	return image->len - 8;
}

static inline void end_record(struct image *image, size_t start)
{
	poke(image, start + 6, image->len - start, 2);
}

/* A record whose body is whole words. */
#define put_record(image, type, ...)                          \
	do {                                                  \
		size_t start_ = begin_record(image, type, 0); \
		put_words(image, __VA_ARGS__);                \
		end_record(image, start_);                    \
	} while (0)

static inline void put_round(struct image *image)
{
	end_record(image, begin_record(image, PERFDATA_FINISHED_ROUND, 0));
}

/* The start of a USUAL sample: of thread 11 of process 10, on CPU 3. */
static inline size_t begin_sample(struct image *image, u64 id, u64 time)
{
	size_t start = begin_record(image, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER);

	put(image, id, 8);
	put_pair(image, 10, 11);
	put(image, time, 8);
	put_pair(image, 3, 0);
	return start;
}

static inline void put_sample(struct image *image, u64 id, u64 time)
{
	end_record(image, begin_sample(image, id, time));
}

/* Ends a record with a USUAL trailer. At time 0 it is all zeros but the id, as perf's own are. */
static inline void end_with_trailer(struct image *image, size_t start, u64 id, u64 time)
{
	put_pair(image, time ? 10 : 0, time ? 11 : 0);
	put(image, time, 8);
	put_pair(image, time ? 3 : 0, 0);
	put(image, id, 8);
	end_record(image, start);
}

/* A C bit-field of width bits, which the compiler would place after the first skip. */
static inline u64 bit_field(const struct image *image, u64 value, int skip, int width)
{
	return value << (image->big ? 64 - skip - width : skip);
}

/* Every event has inherit set, a precise_ip of 2, clock 4 and a stack limit of 127. */
static inline void put_attr(struct image *image, const struct event_plan *event)
{
	put_pair(image, event->tracepoint ? PERF_TYPE_TRACEPOINT : PERF_TYPE_SOFTWARE, ATTR_SIZE);
	put_words(image, event->tracepoint, 1, event->fields, event->read_format,
		  bit_field(image, 1, 1, 1) | bit_field(image, 2, 15, 2) |
			  bit_field(image, !event->no_trailer, 18, 1) |
			  bit_field(image, event->defer_callchain, 38, 1) |
			  bit_field(image, event->defer_output, 39, 1));
	put_words(image, 0, 0, 0, event->branch_type, event->registers);
	put_pair(image, 64, 4);
	put(image, event->registers >> 1, 8);
	put(image, 0, 4);
	put(image, 127, 2);
	put_bytes(image, NULL, 18);
}

static inline void put_ids(struct image *image, const struct event_plan *event)
{
	if (event->id)
		put_words(image, event->id, event->id + 1);
}

static inline void put_tracing_data(struct image *image, const char *format)
{
	put_string(image, "\027\010\104tracing0.6");
	put(image, image->big, 1);
	put(image, 8, 1);
	put(image, 4096, 4);
	put_string(image, "header_page");
	put(image, 0, 8);
	put_string(image, "header_event");
	put(image, 0, 8);
	put_pair(image, 0, 1);
	put_string(image, "sys");
	put(image, 1, 4);
	put(image, strlen(format), 8);
	put_bytes(image, format, strlen(format));
	put_bytes(image, NULL, 16);
}

static inline void put_release(struct image *image, const char *release)
{
	put(image, 64, 4);
	put_string(image, release);
	put_bytes(image, NULL, 63 - strlen(release));
}

static inline size_t count_events(const struct plan *plan)
{
	size_t count = 0;

	while (count < ARRAY_SIZE(plan->events) && plan->events[count].fields)
		count++;
	return count;
}

static inline void put_pipe_head(struct image *image, const struct plan *plan)
{
	size_t start;

	put(image, 16, 8);
	for (size_t i = 0; i < count_events(plan); i++) {
		start = begin_record(image, ATTR, 0);
		put_attr(image, &plan->events[i]);
		put_ids(image, &plan->events[i]);
		end_record(image, start);
	}
	if (plan->release) {
		start = begin_record(image, FEATURE, 0);
		put(image, 4, 8);
		put_release(image, plan->release);
		end_record(image, start);
	}
	if (!plan->format)
		return;
	start = image->len;
	put_record(image, TRACING_DATA, 0);
	put_tracing_data(image, plan->format);
	put_bytes(image, NULL, -image->len % 8);
	poke(image, start + 8, image->len - start - 16, 4);
}

static inline void put_file_head(struct image *image, const struct plan *plan, size_t data_size)
{
	size_t count = count_events(plan), attrs_size = count * (ATTR_SIZE + 16);
	size_t ids = FILE_HEADER_SIZE + attrs_size;

	put_words(image, FILE_HEADER_SIZE, ATTR_SIZE + 16, FILE_HEADER_SIZE, attrs_size,
		  ids + count * 16, data_size, 0, 0);
	put_words(image,
		  (plan->format ? 1U << 1 : 0) | 1U << 3 | (plan->release ? 1U << 4 : 0) |
			  (plan->directory ? 1U << 24 : 0),
		  0, 0, 0);
	for (size_t i = 0; i < count; i++) {
		put_attr(image, &plan->events[i]);
		put_words(image, ids + i * 16, plan->events[i].id ? 16 : 0);
	}
	for (size_t i = 0; i < count; i++)
		put_words(image, plan->events[i].id, plan->events[i].id + 1);
}

/* Enters all from start on in the table of features. Returns the next entry. */
static inline size_t end_feature(struct image *image, size_t entry, size_t start)
{
	poke(image, entry, start, 8);
	poke(image, entry + 8, image->len - start, 8);
	return entry + 16;
}

static inline void put_features(struct image *image, const struct plan *plan)
{
	size_t entry = image->len, start;

	put_bytes(image, NULL,
		  16 * (1 + (size_t)plan->directory + !!plan->format + !!plan->release));
	if (plan->format) {
		start = image->len;
		put_tracing_data(image, plan->format);
		entry = end_feature(image, entry, start);
	}
	start = image->len;
	put(image, 4, 4);
	put_string(image, "box");
	entry = end_feature(image, entry, start);
	if (plan->release) {
		start = image->len;
		put_release(image, plan->release);
		entry = end_feature(image, entry, start);
	}
	if (plan->directory) {
		put(image, 1, 8);
		end_feature(image, entry, image->len - 8);
	}
}

/* The whole recording, around its records. */
static inline struct image assemble(const struct plan *plan, const struct image *records)
{
	struct image image = { .big = plan->big };

	put_bytes(&image, plan->big ? "2ELIFREP" : "PERFILE2", 8);
	if (plan->pipe)
		put_pipe_head(&image, plan);
	else
		put_file_head(&image, plan, records->len);
	put_bytes(&image, records->at, records->len);
	if (!plan->pipe)
		put_features(&image, plan);
	return image;
}

/* The start of a zstd stream that, like perf's, is flushed and never ended. */
static inline struct image compress(const struct image *records)
{
	struct image packed = { .big = records->big };
	ZSTD_inBuffer in = { records->at, records->len, 0 };
	ZSTD_CCtx *stream = ZSTD_createCCtx();
	ZSTD_outBuffer out = { .size = ZSTD_compressBound(records->len) };

	put_bytes(&packed, NULL, out.size);
	out.dst = packed.at;
	if (ZSTD_compressStream2(stream, &out, &in, ZSTD_e_flush))
		die(EXIT_BROKEN, "cannot compress");
	ZSTD_freeCCtx(stream);
	packed.len = out.pos;
	return packed;
}

static inline void put_piece(struct image *image, u32 type, const u8 *piece, size_t size)
{
	size_t start = begin_record(image, type, 0);

	if (type == PERFDATA_COMPRESSED2)
		put(image, size, 8);
	put_bytes(image, piece, size);
	if (type == PERFDATA_COMPRESSED2)
		put_bytes(image, NULL, -size % 8);
	end_record(image, start);
}

/* Opens an image as a file. This closes the reader that it opened before. */
static inline struct perfdata *open_image(struct image image)
{
	static struct perfdata *reader;
	int fd __close = memfd_create("recording", MFD_CLOEXEC);
	char *path __free = xasprintf("/proc/self/fd/%d", fd);

	if (reader)
		perfdata__close(reader);
	reader = file__write_all(fd, image.at, image.len) ? NULL : perfdata__open(path);
	if (!reader)
		die(EXIT_BROKEN, "cannot open the image");
	return reader;
}

/* The next record of a type. A test cannot go on without it. */
static inline const struct perfdata_record *next_of(struct perfdata *reader, u32 type)
{
	const struct perfdata_record *record;

	while ((record = perfdata__next(reader))) {
		if (record->type == type)
			return record;
	}
	die(EXIT_FINDING, "no record of type %u: %s", type, perfdata__error(reader) ?: "the end");
}

/* Reads to the end. Returns the error, or "". */
static inline const char *finish(struct perfdata *reader)
{
	while (perfdata__next(reader))
		continue;
	return perfdata__error(reader) ?: "";
}

#define EXPECT_ERROR(reader, part)                                           \
	do {                                                                 \
		const char *error_ = finish(reader);                         \
		EXPECT_TRUE(!!strstr(error_, part))                          \
		TH_LOG("expected \"%s\" in the error \"%s\"", part, error_); \
	} while (0)

/* kselftest gives the functions of a fixture external linkage, and no prototypes. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* Runs each TEST_F(each, ...) in both forms and both byte orders. */
#define FOR_EACH_FORM                                                                         \
	FIXTURE(each)                                                                         \
	{                                                                                     \
		struct plan plan;                                                             \
		struct image records;                                                         \
	};                                                                                    \
	FIXTURE_VARIANT(each)                                                                 \
	{                                                                                     \
		bool big, pipe;                                                               \
	};                                                                                    \
	FIXTURE_VARIANT_ADD(each, little_file){ false, false };                               \
	FIXTURE_VARIANT_ADD(each, little_pipe){ false, true };                                \
	FIXTURE_VARIANT_ADD(each, big_file){ true, false };                                   \
	FIXTURE_VARIANT_ADD(each, big_pipe){ true, true };                                    \
	FIXTURE_TEARDOWN(each)                                                                \
	{                                                                                     \
	}                                                                                     \
	FIXTURE_SETUP(each)                                                                   \
	{                                                                                     \
		self->plan = (struct plan){ variant->big,                                     \
					    variant->pipe,                                    \
					    { { USUAL, .id = 100 }, { USUAL, .id = 200 } } }; \
		self->records = (struct image){ .big = variant->big };                        \
	}

#define OPEN_RECORDING() open_image(assemble(&self->plan, &self->records))

#endif
