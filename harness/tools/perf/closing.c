// SPDX-License-Identifier: GPL-2.0-only
#include "tools/perf/common.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <unistd.h>

#include "base/file.h"

/* A lost count, with each of the six fields that can identify a record. */
#define LOST_COUNT_BYTES (8 * sizeof(u64))
/* An event's name and its group's, each padded to 64 bytes, and the counts around them. */
#define EVENT_NAME_BYTES 192
/* The table of sections, and those on host, architecture, CPUs, clock, directory and compression.
 */
#define SMALL_SECTIONS_BYTES 512
/* In the tracing data, the name of a tracepoint's system and the sizes of its parts. */
#define FRAME_BYTES 64
#define MOST_TEXT (16 << 20)

struct file_header {
	char magic[8];
	u64 size, attr_size, attrs_offset, attrs_bytes, data_offset;
};

/* Files of tracefs give no size. */
static u64 text_bytes(const char *folder, const char *name)
{
	char *path __free = xasprintf("%s/%s", folder, name);
	char *text __free = file__read(path, MOST_TEXT, NULL);

	return FRAME_BYTES + (text ? strlen(text) : 0);
}

static u64 format_bytes(const glob_t *ids, u64 id)
{
	for (size_t i = 0; i < ids->gl_pathc; i++) {
		const char *path = ids->gl_pathv[i];
		char *folder __free = xasprintf("%.*s", (int)(strrchr(path, '/') - path), path);

		if ((u64)file__read_long(path, -1) == id)
			return text_bytes(folder, "format");
	}
	return 0;
}

static u64 tracing_data_bytes(const u64 *tracepoints, size_t count)
{
	const char *tracefs = access("/sys/kernel/tracing/events", F_OK) ?
				      "/sys/kernel/debug/tracing" :
				      "/sys/kernel/tracing";
	char *pattern __free = xasprintf("%s/events/*/*/id", tracefs);
	u64 bytes = text_bytes(tracefs, "events/header_page") +
		    text_bytes(tracefs, "events/header_event") +
		    text_bytes(tracefs, "printk_formats") + text_bytes(tracefs, "saved_cmdlines");
	glob_t ids = {};

	glob(pattern, GLOB_NOSORT, NULL, &ids);
	for (size_t i = 0; i < count; i++)
		bytes += format_bytes(&ids, tracepoints[i]);
	globfree(&ids);
	return bytes;
}

u64 perf_data__closing_bytes(const char *path)
{
	int fd __close = open(path, O_RDONLY | O_CLOEXEC);
	VEC(u64) tracepoints = {};
	struct file_header header;
	u64 bytes, ids;

	if (fd < 0 || read(fd, &header, sizeof(header)) != sizeof(header) ||
	    memcmp(header.magic, "PERFILE2", sizeof(header.magic)) != 0 ||
	    header.size < sizeof(header) || header.attr_size < PERF_ATTR_SIZE_VER0 ||
	    header.data_offset > MOST_TEXT || header.size > header.data_offset ||
	    header.attrs_bytes > header.data_offset - header.size)
		return 0;
	/* Before the data lie the events and their ids, which the sections repeat. */
	ids = (header.data_offset - header.size - header.attrs_bytes) / sizeof(u64);
	bytes = SMALL_SECTIONS_BYTES + header.attrs_bytes + ids * (sizeof(u64) + LOST_COUNT_BYTES);
	for (u64 i = 0; i < header.attrs_bytes / header.attr_size; i++) {
		struct perf_event_attr attr = {};

		bytes += EVENT_NAME_BYTES;
		if (pread(fd, &attr, PERF_ATTR_SIZE_VER0,
			  (off_t)(header.attrs_offset + i * header.attr_size)) > 0 &&
		    attr.type == PERF_TYPE_TRACEPOINT)
			*vec_push(&tracepoints) = attr.config;
	}
	if (tracepoints.len)
		bytes += tracing_data_bytes(tracepoints.at, tracepoints.len);
	free(tracepoints.at);
	return bytes;
}
