// SPDX-License-Identifier: GPL-2.0-only
/* The directory form: "data" holds the header, and data.0, data.1... hold bare records. */
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/text.h"
#include "formats/perfdata/reader.h"

int directory__open(struct perfdata *reader, const char *name)
{
	/* O_NONBLOCK, or a FIFO by that name would hold the reader for ever. */
	int fd = openat(reader->folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	int err = fd < 0 ? -errno : input__attach(&reader->input, fd);
	struct stat status;

	if (err)
		return reader__fail(reader__damaged(reader, DAMAGE_MISSING_PART), 0,
				    "cannot open \"%s\" in the directory: %s", name,
				    strerror(-err));
	if (fstat(fd, &status) || !S_ISREG(status.st_mode))
		return reader__fail(reader, 0, "\"%s\" in the directory is not a file", name);
	return 0;
}

static int is_part(const struct dirent *entry)
{
	const char *number = entry->d_name + strlen("data.");

	return starts_with(entry->d_name, "data.") && *number &&
	       !number[strspn(number, "0123456789")];
}

/* The header does not say how many there are. A gap shows when its turn comes. */
int directory__count_parts(struct perfdata *reader)
{
	struct dirent **entries;
	int count = scandirat(reader->folder, ".", &entries, is_part, NULL);

	if (count < 0)
		return reader__fail_to_read(reader, 0, -errno);
	for (int i = 0; i < count; i++)
		free(entries[i]);
	free(entries);
	reader->nr_parts = (unsigned int)MAX(count, reader->has_parts);
	return 0;
}

int directory__next_part(struct perfdata *reader)
{
	char *name __free = xasprintf("data.%u", reader->part++);

	return directory__open(reader, name);
}
