// SPDX-License-Identifier: GPL-2.0-only
#include "perfdata/features.h"

/* An entry of the table of build ids: a record's header, a process id, the id, and a path. */
#define AT_PATH (ABI_HEADER_SIZE + 4 + 24)

static void take_objects(struct strv *objects, const u8 *at, size_t left, bool swapped)
{
	while (left > AT_PATH) {
		size_t size = load16(at + offsetof(struct perf_event_header, size), swapped);

		if (size <= AT_PATH || size > left)
			return;
		strv__addf(objects, "%.*s", (int)(size - AT_PATH), (const char *)at + AT_PATH);
		at += size;
		left -= size;
	}
}

void features__take(struct features *features, unsigned int bit, const u8 *section, size_t size,
		    bool swapped)
{
	features->present |= 1ULL << bit;
	if (bit == ABI_FEATURE_BUILD_ID)
		take_objects(&features->objects, section, size, swapped);
	if (bit == ABI_FEATURE_SAMPLE_TIME && size >= 2 * sizeof(u64)) {
		features->first_time = load64(section, swapped);
		features->last_time = load64(section + sizeof(u64), swapped);
	}
	/* After a version. */
	if (bit == ABI_FEATURE_CLOCK_DATA && size >= 3 * sizeof(u64)) {
		features->clock = (int)load32(section + sizeof(u32), swapped);
		features->time_of_day = load64(section + sizeof(u64), swapped);
		features->clock_time = load64(section + 2 * sizeof(u64), swapped);
	}
	/* After a version and a method. */
	if (bit == ABI_FEATURE_COMPRESSED && size >= 4 * sizeof(u32)) {
		features->compression_level = load32(section + 2 * sizeof(u32), swapped);
		features->compression_ratio = load32(section + 3 * sizeof(u32), swapped);
	}
}
