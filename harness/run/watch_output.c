// SPDX-License-Identifier: GPL-2.0-only
#include "run/watch_output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "decode/perf_data.h"
#include "util/file.h"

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
	int latest; /* of those, by which its name is found after any renaming */
	int theirs; /* the recorder's descriptor of what we copy; or -1 */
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
	output->messages = create(log);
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
	tap__begin_file(output->tap);
	output->streams = streams;
	/* A recording in the pipe's form need not begin its file. */
	if (S_ISREG(status.st_mode) && (!streams || !status.st_size)) {
		output->latest = open(theirs, O_PATH | O_CLOEXEC);
		output->err = output->latest < 0 ? -errno : output->err;
	} else if (streams && output->copy < 0) {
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

void watch_output__see_call(struct watch_output *output, const struct call *call)
{
	int fd = (int)call->args[0];

	if (!call->returned) {
		if ((call->number == SYS_write || call->number == SYS_pwrite64) &&
		    tap__recorder(output->tap) && begins_recording(output, call))
			see_header(output, call);
		else if (call->number == SYS_close && fd == output->theirs &&
			 call->tid == tap__recorder(output->tap))
			output->theirs = -1;
	} else if ((call->number != SYS_write && call->number != SYS_writev) || call->result <= 0) {
		return;
	} else if (fd == output->theirs && tap__is_whole(output->tap)) {
		output->err = output->err ? output->err : copy_written(output, call, output->copy);
	} else if (fd == STDERR_FILENO && output->message_bytes < MESSAGE_BYTES) {
		output->message_bytes += (u64)call->result;
		copy_written(output, call, output->messages);
	}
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

/* With --threads, the header is the file "data" of a folder. */
static void take_folder(char *path)
{
	char *first_part __free = xasprintf("%s.0", path), *name = strrchr(path, '/');

	if (streq(name, "/data") && !access(first_part, F_OK))
		*name = '\0';
}

static bool name_comes_again(const struct watch_output *output, const struct written_file *file)
{
	return file + 1 < output->files.at + output->files.len && streq(file->path, file[1].path);
}

static void add_source(struct watch_output *output, struct written_file *file, int *log)
{
	char *inside __free = NULL, *link __free = NULL;
	struct source source = { .format = FORMAT_PERF_DATA };
	struct stat status;

	if (!file->path) {
		source.name = output->copy >= 0 ? "the pipe" : "a device";
		source.path = output->copy >= 0 ? COPY_NAME : NULL;
	} else if (name_comes_again(output, file) || stat(file->path, &status) ||
		   !is_same(file, &status)) {
		source.name = file->path;
		source.overwritten = name_comes_again(output, file);
	} else {
		take_folder(file->path);
		source.name = file->path;
		source.path = inside =
			xasprintf("recording/%zu", (size_t)(file - output->files.at));
		link = xasprintf("%s/%s", output->dir, inside);
		if (symlink(file->path, link))
			output->err = -errno;
	}
	evidence__put(log, source, &source);
}

int watch_output__finish(struct watch_output *output, int *log)
{
	int err;

	name_latest(output);
	vec_for_each(file, &output->files)
		add_source(output, file, log);
	vec_for_each(file, &output->files)
		free(file->path);
	err = output->err;
	cleanup_close(&output->copy);
	cleanup_close(&output->messages);
	free(output->files.at);
	free(output);
	return err;
}
