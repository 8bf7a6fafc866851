// SPDX-License-Identifier: GPL-2.0-only
/* Does to a finished recording what a broken recorder would have done, for selftest. */
#include "cli/session/selftest.h"

#include <fcntl.h>
#include <unistd.h>

#include "evidence/evidence.h"
#include "formats/perfdata/perfdata.h"

/* A type that no perf writes, which readers skip: the record is as good as gone. */
#define NO_TYPE 127

/* Returns the size of each, and where the first is; 0 if there are none. */
static size_t find_neighbours(const char *path, off_t *offset)
{
	struct perfdata *reader = perfdata__open(path);
	const struct perfdata_record *record;
	struct perfdata_record last = {};
	size_t size = 0;

	while (!size && reader && (record = perfdata__next(reader))) {
		if (record->type == PERF_RECORD_SAMPLE && last.type == record->type &&
		    last.size == record->size && last.cpu == record->cpu &&
		    last.time < record->time)
			size = last.size;
		*offset = (off_t)last.offset;
		last = *record;
	}
	perfdata__close(reader);
	return size;
}

static bool spoil_file(const char *path, const char *defect)
{
	const u32 no_type = NO_TYPE;
	off_t offset = 0;
	size_t size = find_neighbours(path, &offset);
	u8 *three __free = xcalloc(3, size + 1), *pair = three;
	int fd __close = open(path, O_RDWR | O_CLOEXEC);

	if (!size || fd < 0 || pread(fd, pair, 2 * size, offset) != (ssize_t)(2 * size))
		return false;
	if (streq(defect, "drop")) {
		memcpy(pair, &no_type, sizeof(no_type));
	} else if (streq(defect, "tear")) {
		pair[sizeof(struct perf_event_header)] ^= 1;
	} else if (streq(defect, "repeat")) {
		memcpy(pair + size, pair, size);
	} else {
		memcpy(three + 2 * size, three, size);
		pair += size;
	}
	return pwrite(fd, pair, 2 * size, offset) == (ssize_t)(2 * size);
}

bool spoil__recording(const char *dir, const char *defect)
{
	struct evidence evidence __evidence = {};
	char *path __free = NULL;

	if (evidence__load(&evidence, dir) || !evidence.source.len)
		return false;
	path = xasprintf("%s/%s", dir, evidence.source.at[0].path);
	return spoil_file(path, defect);
}
