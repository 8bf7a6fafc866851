// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/watch/output.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/file.h"
#include "oracles/tap/observations.h"

#define MAGIC "PERFILE2"
#define PIPE_HEADER_BYTES 16
/* That of a file has 104. */
#define HEADER_BYTES_MOST 1024
#define MESSAGE_BYTES (16u << 20)
#define COPY_NAME "recording/pipe"

struct written_file {
	char *path; /* as it was when the next was begun; NULL for the one that we copy */
	dev_t device;
	ino_t inode;
};

struct watch_output {
	const char *dir;
	struct tap *tap;
	VEC(struct written_file) files;
	struct strv parts; /* each "data.N" that it has created, by its whole name */
	int latest;	   /* of those, by which its name is found after any renaming */
	int theirs;	   /* the recorder's descriptor of what we copy; or -1 */
	int copy, err;
	bool streams;
	int messages;
	u64 message_bytes;
	u8 block[1 << 16];
};

static int create(const char *path)
{
	return open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
}

struct watch_output *watch_output__new(const char *dir, const char *log, struct tap *tap)
{
	struct watch_output *output = xcalloc(1, sizeof(*output));
	char *folder __free = xasprintf("%s/recording", dir);

	output->dir = dir;
	output->tap = tap;
	output->latest = output->theirs = output->copy = -1;
	output->err = dir__make(folder);
	output->messages = log ? create(log) : -1;
	return output;
}

static bool is_same(const struct written_file *file, const struct stat *status)
{
	return file->device == status->st_dev && file->inode == status->st_ino;
}

static void name_latest(struct watch_output *output)
{
	char *link __free = xasprintf("/proc/self/fd/%d", output->latest), path[PATH_MAX] = "";

	if (output->latest >= 0 && readlink(link, path, sizeof(path) - 1) > 0)
		output->files.at[output->files.len - 1].path = xstrdup(path);
	cleanup_close(&output->latest);
}

/* The header of a file is written at its start, and again as it is finished. */
static void see_header(struct watch_output *output, const struct call *call)
{
	char *theirs __free = call__descriptor(call, (int)call->args[0]), *copy __free = NULL;
	bool streams = call->args[2] == PIPE_HEADER_BYTES;
	struct stat status;

	if (stat(theirs, &status) ||
	    (output->files.len && is_same(&output->files.at[output->files.len - 1], &status)))
		return;
	name_latest(output);
	*vec_push(&output->files) = (struct written_file){ NULL, status.st_dev, status.st_ino };
	if (output->tap)
		tap__begin_file(output->tap);
	output->streams = streams;
	/* A recording in the pipe's form need not begin its file. */
	if (S_ISREG(status.st_mode) && (!streams || !status.st_size)) {
		output->latest = open(theirs, O_PATH | O_CLOEXEC);
		output->err = output->latest < 0 ? -errno : output->err;
	} else if (streams && output->copy < 0 && output->tap) {
		copy = xasprintf("%s/" COPY_NAME, output->dir);
		output->theirs = (int)call->args[0];
		output->copy = create(copy);
	}
}

static int copy_bytes(struct watch_output *output, const struct call *call, u64 address, u64 size,
		      int to)
{
	/* No other process can read a ring. The tail moves only when the call has returned. */
	const void *in_ring = tap__translate(output->tap, address, size);
	int err = 0;

	if (in_ring)
		return file__write_all(to, in_ring, size);
	for (size_t got; size && !err; address += got, size -= got) {
		got = call__peek(call, address, output->block, MIN(size, sizeof(output->block)));
		err = got ? file__write_all(to, output->block, got) : -EFAULT;
	}
	return err;
}

static int copy_written(struct watch_output *output, const struct call *call, int to)
{
	u64 left = (u64)call->result;
	struct iovec part;
	int err = 0;

	if (call->number == SYS_write)
		return copy_bytes(output, call, call->args[1], left, to);
	for (u64 i = 0; left && !err && i < call->args[2]; i++, left -= MIN(left, part.iov_len)) {
		if (call__peek(call, call->args[1] + i * sizeof(part), &part, sizeof(part)) <
		    sizeof(part))
			return -EFAULT;
		err = copy_bytes(output, call, (u64)part.iov_base, MIN(left, part.iov_len), to);
	}
	return err;
}

static bool begins_recording(const struct watch_output *output, const struct call *call)
{
	char start[sizeof(MAGIC)] = "";

	if (call->args[2] < strlen(MAGIC) || call->args[2] > HEADER_BYTES_MOST ||
	    (int)call->args[0] == output->theirs)
		return false;
	call__peek(call, call->args[1], start, strlen(MAGIC));
	return streq(start, MAGIC);
}

static void see_creation(struct watch_output *output, const struct call *call)
{
	char *link __free = call__descriptor(call, (int)call->result);
	char *path __free = realpath(link, NULL);

	if (path && text__matches(path, "/data\\.[0-9]+$"))
		strv__add_once(&output->parts, path);
}

void watch_output__see_call(struct watch_output *output, const struct call *call)
{
	int fd = (int)call->args[0];

	if (!call->returned) {
		if ((call->number == SYS_write || call->number == SYS_pwrite64) &&
		    (!output->tap || tap__recorder(output->tap)) && begins_recording(output, call))
			see_header(output, call);
		else if (call->number == SYS_close && fd >= 0 && fd == output->theirs &&
			 call->tid == tap__recorder(output->tap))
			output->theirs = -1;
	} else if (call->number == SYS_openat && call->args[2] & O_CREAT && call->result >= 0) {
		see_creation(output, call);
	} else if ((call->number != SYS_write && call->number != SYS_writev) || call->result <= 0) {
		return;
	} else if (fd == output->theirs && tap__is_whole(output->tap)) {
		output->err = output->err ? output->err : copy_written(output, call, output->copy);
	} else if (fd == STDERR_FILENO && output->tap && output->message_bytes < MESSAGE_BYTES) {
		output->message_bytes += (u64)call->result;
		copy_written(output, call, output->messages);
	}
}

bool watch_output__has_begun(const struct watch_output *output)
{
	return output->files.len;
}

bool watch_output__streams(const struct watch_output *output)
{
	return output->streams;
}

bool watch_output__goes_to(const struct watch_output *output, int fd)
{
	struct stat status;

	return output->files.len && !fstat(fd, &status) && is_same(&output->files.at[0], &status);
}

/* The first name for a source that the evidence does not have yet. */
static char *next_name(const char *dir)
{
	struct stat status;

	for (size_t number = 0;; number++) {
		char *path __free = xasprintf("%s/recording/%zu", dir, number);

		if (lstat(path, &status))
			return xstrdup(path + strlen(dir) + 1);
	}
}

static int link_into(const char *folder, const char *path)
{
	char *link __free = xasprintf("%s%s", folder, strrchr(path, '/'));

	return dir__make(folder) ?: symlink(path, link) ? -errno : 0;
}

/*
 * With --threads, the header is the file "data" of a folder. Whatever else lies there is the
 * user's, so each of the recorder's own files gets a link. The path becomes that of the folder.
 */
static int link_recording(const char *dir, const char *inside, char *path, const struct strv *parts)
{
	char *link __free = xasprintf("%s/%s", dir, inside), *name = strrchr(path, '/');
	char *stem __free = xasprintf("%s.", path);
	bool has_parts = false;
	int err = 0;

	strv_for_each(part, parts) {
		if (!streq(name, "/data") || !starts_with(part, stem))
			continue;
		has_parts = true;
		if (!err && !access(part, F_OK))
			err = link_into(link, part);
	}
	if (!has_parts)
		return symlink(path, link) ? -errno : 0;
	err = err ?: link_into(link, path);
	*name = '\0';
	return err;
}

static bool name_comes_again(const struct watch_output *output, const struct written_file *file)
{
	return file + 1 < output->files.at + output->files.len && streq(file->path, file[1].path);
}

static void add_source(struct watch_output *output, struct written_file *file, int *log)
{
	struct source source = { .name = file->path,
				 .format = FORMAT_PERF_DATA,
				 .untapped = !output->tap };
	char *inside __free = NULL;
	struct stat status;

	if (!file->path) {
		source.name = output->streams ? "the pipe" : "a device";
		/* What a pipe gets from the rings, only the tap can copy. */
		source.path = output->copy >= 0 && tap__is_whole(output->tap) ? COPY_NAME : NULL;
	} else if (name_comes_again(output, file) || stat(file->path, &status) ||
		   !is_same(file, &status)) {
		source.overwritten = name_comes_again(output, file);
	} else {
		source.path = inside = next_name(output->dir);
		output->err = link_recording(output->dir, inside, file->path, &output->parts) ?:
				      output->err;
	}
	evidence__put(log, source, &source);
}

int watch_output__add_untraced(const char *dir, const char *path, int *log)
{
	char *inside __free = next_name(dir), *whole __free = file__absolute(path);
	char *header __free = xasprintf("%s/data", whole);
	bool is_folder = !access(header, F_OK);
	struct strv parts __strv = {};
	int err;

	if (access(is_folder ? header : whole, R_OK))
		return 0;
	while (is_folder && (!parts.len || !access(parts.at[parts.len - 1], R_OK)))
		strv__addf(&parts, "%s.%zu", header, parts.len);
	err = link_recording(dir, inside, is_folder ? header : whole, &parts);
	evidence__add(log, source, whole, inside, FORMAT_PERF_DATA, .untapped = true);
	return err;
}

int watch_output__finish(struct watch_output *output, int *log)
{
	int err;

	name_latest(output);
	for (size_t i = 0; log && i < output->files.len; i++)
		add_source(output, &output->files.at[i], log);
	vec_for_each(file, &output->files)
		free(file->path);
	err = output->err;
	cleanup_close(&output->copy);
	cleanup_close(&output->messages);
	strv__free(&output->parts);
	free(output->files.at);
	free(output);
	return err;
}
