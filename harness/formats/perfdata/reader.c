// SPDX-License-Identifier: GPL-2.0-only
/* Opening and closing a reader, and what it can be asked between records. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "formats/perfdata/reader.h"

/* A count takes a word at least, and one more is begun before the overrun shows. */
#define MAX_COUNTS (UINT16_MAX / sizeof(u64) + 1)

struct perfdata *perfdata__open(const char *path)
{
	int fd = streq(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) :
				    open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	struct perfdata *reader;
	struct stat status;
	int err;

	if (fd < 0)
		return NULL;
	reader = xcalloc(1, sizeof(*reader));
	reader->counts = xreallocarray(NULL, MAX_COUNTS, sizeof(*reader->counts));
	input__init(&reader->input);
	reader->folder = !fstat(fd, &status) && S_ISDIR(status.st_mode) ? fd : -1;
	err = reader->folder < 0 ? input__attach(&reader->input, fd) : 0;
	if (!err)
		return reader;
	perfdata__close(reader);
	errno = -err;
	return NULL;
}

void perfdata__want_features(struct perfdata *reader, struct features *features)
{
	reader->features = features;
}

void perfdata__close(struct perfdata *reader)
{
	if (!reader)
		return;
	input__exit(&reader->input);
	unpacker__reset(&reader->unpacker);
	events__free(&reader->events);
	formats__free(&reader->formats);
	cleanup_close(&reader->folder);
	free(reader->counts);
	free(reader->error);
	free(reader);
}

const char *perfdata__error(const struct perfdata *reader)
{
	return reader->error;
}

const char *perfdata__form(const struct perfdata *reader)
{
	static const char *const names[] = {
		[FORM_UNKNOWN] = "unknown",
		[FORM_FILE] = "file",
		[FORM_PIPE] = "pipe",
		[FORM_DIRECTORY] = "directory",
	};

	return names[reader->form];
}

const struct perfdata_event *perfdata__event(const struct perfdata *reader, unsigned int index)
{
	return index < reader->events.list.len ? &reader->events.list.at[index]->public : NULL;
}

const struct perfdata_event *perfdata__event_of_id(const struct perfdata *reader, u64 id)
{
	const struct event *event = events__find(&reader->events, id);

	return event ? &event->public : NULL;
}
