// SPDX-License-Identifier: GPL-2.0-only
#include <event-parse.h>

#include "base/file.h"
#include "reference/parts.h"

/* These two follow from the sample_type in events.c. Every record but a sample ends in an origin.
 */
struct sample {
	struct perf_event_header header;
	u32 pid, tid;
	u64 time, addr;
	u32 cpu, reserved;
	u32 raw_size; /* from here on, only of tracepoints */
	u8 raw[];
};

struct origin {
	u32 pid, tid;
	u64 time;
	u32 cpu, reserved;
};

/* What follows the header of the other records that matter. */
union body {
	struct {
		u64 id, count; /* the id is of the next writer, not of what was lost */
	} lost;
	struct {
		u32 pid, parent, tid;
	} fork;
	struct {
		u32 pid, tid;
		char name[];
	} comm;
	struct {
		u32 pid, tid;
		u64 start, length, offset;
		char name[];
	} mmap;
};

static char *read_format(const char *event, size_t *size)
{
	char *folder __free = text__replace(event, ":", "/");
	char *path __free = xasprintf("/sys/kernel/tracing/events/%s/format", folder);
	char *old_path __free = xasprintf("/sys/kernel/debug/tracing/events/%s/format", folder);
	char *format = file__read(path, 1 << 20, size);

	return format || errno != ENOENT ? format : file__read(old_path, 1 << 20, size);
}

void layout__load(struct layout *layout, const struct reference_options *options)
{
	struct tep_handle *parser;
	struct tep_event *event = NULL;
	char *format __free = NULL;
	size_t size, values = 0;

	if (streq(options->event, "page-faults"))
		return;
	format = read_format(options->event, &size);
	if (!format)
		die(EXIT_FINDING, "cannot read the format of %s: %s", options->event,
		    strerror(errno));
	parser = tep_alloc();
	if (!parser || tep_parse_format(parser, &event, format, size, "") || !event)
		die(EXIT_FINDING, "cannot understand the format of %s", options->event);
	layout->tracepoint = (u64)event->id;
	strv_for_each(name, &options->fields) {
		const struct tep_format_field *field = tep_find_field(event, name);
		u32 count = field ? MAX(field->arraylen, 1) : 1;
		u32 width = field ? (u32)field->size / count : 0;

		values += count;
		if ((width != sizeof(u32) && width != sizeof(u64)) || values > MOST_VALUES)
			die(EXIT_FINDING, "cannot print the field %s of %s", name, options->event);
		*vec_push(&layout->fields) =
			(struct field){ name, (u32)field->offset, width, count };
	}
	tep_free(parser);
}

/* Raw data follows a size of 4 bytes, so its fields of 8 are not aligned. */
static u64 read_number(const u8 *at, u32 width)
{
	u32 narrow;
	u64 wide;

	memcpy(width == sizeof(wide) ? (void *)&wide : &narrow, at, width);
	return width == sizeof(wide) ? wide : narrow;
}

static void decode_sample(struct line *line, const struct layout *layout,
			  const struct sample *sample)
{
	u64 *value = line->values;

	*line = (struct line){
		LINE_SAMPLE,	    sample->pid,	  sample->tid,
		.cpu = sample->cpu, .time = sample->time, .size = sample->header.size
	};
	line->values[0] = sample->addr;
	vec_for_each(field, &layout->fields) {
		if (field->offset + field->count * field->width > sample->raw_size)
			die(EXIT_FINDING, "failed to parse sample: it ends before %s", field->name);
		for (u32 i = 0; i < field->count; i++)
			*value++ = read_number(sample->raw + field->offset + i * field->width,
					       field->width);
	}
}

void line__decode(struct line *line, const struct layout *layout,
		  const struct perf_event_header *record)
{
	const struct origin *origin = (const void *)((const u8 *)record + record->size);
	const union body *body = (const void *)(record + 1);

	if (record->type == PERF_RECORD_SAMPLE) {
		decode_sample(line, layout, (const void *)record);
		return;
	}
	origin--;
	*line = (struct line){ LINE_OTHER, .cpu = origin->cpu, .size = record->size,
			       .time = origin->time };
	if (record->type == PERF_RECORD_LOST) {
		line->kind = LINE_LOST;
		line->count = body->lost.count;
	} else if (record->type == PERF_RECORD_FORK) {
		line->kind = LINE_FORK;
		line->pid = body->fork.pid;
		line->tid = body->fork.tid;
		line->parent = body->fork.parent;
	} else if (record->type == PERF_RECORD_COMM || record->type == PERF_RECORD_MMAP) {
		line->kind = record->type == PERF_RECORD_COMM ? LINE_COMM : LINE_MMAP;
		line->pid = body->comm.pid;
		line->tid = body->comm.tid;
		line->name = line->kind == LINE_COMM ? body->comm.name : body->mmap.name;
	}
}

static void print_values(const u64 *value, const struct printer *printer)
{
	if (!printer->layout.tracepoint)
		fprintf(printer->out, " addr=%#" PRIx64, *value);
	vec_for_each(field, &printer->layout.fields) {
		fprintf(printer->out, " %s=%#" PRIx64, field->name, *value++);
		for (u32 i = 1; i < field->count; i++)
			fprintf(printer->out, ",%#" PRIx64, *value++);
	}
}

void line__print(const struct line *line, const struct printer *printer)
{
	static const char *const words[] = {
		[LINE_SAMPLE] = "sample", [LINE_LOST] = "lost",
		[LINE_TOTAL] = "total",	  [LINE_OTHER_TOTAL] = "other-total",
		[LINE_FORK] = "fork",	  [LINE_COMM] = "comm",
		[LINE_MMAP] = "mmap",	  [LINE_OTHER] = "other",
	};
	char *name __free = line->name ? text__printable(line->name) : NULL;
	FILE *out = printer->out;

	fputs(words[line->kind], out);
	if (line->kind == LINE_SAMPLE)
		print_values(line->values, printer);
	if (line->kind == LINE_LOST || line->kind == LINE_TOTAL || line->kind == LINE_OTHER_TOTAL)
		fprintf(out, " count=%" PRIu64, line->count);
	if (line->pid)
		fprintf(out, " pid=%u tid=%u", line->pid, line->tid);
	if (line->parent)
		fprintf(out, " parent=%u", line->parent);
	if (line->size)
		fprintf(out, " cpu=%u time=%" PRIu64 " size=%u", line->cpu, line->time, line->size);
	if (name)
		fprintf(out, " # %.1024s", name);
	fputc('\n', out);
}
