// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "report/links.h"

/* The files that this process reads. */
static VEC(struct stat) inputs;

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whoever gave us a descriptor, or the summary of a step on GitHub, may write there as well. */
static bool is_shared(const char *path)
{
	return streq(path, getenv("GITHUB_STEP_SUMMARY")) ||
	       text__matches(path, "^/dev/(stdout|stderr|fd/[0-9]+)$|^/proc/self/fd/[0-9]+$|"
				   "/_runner_file_commands/step_summary_");
}

/* Opened anew, a file to which standard output goes would have two positions to write at. */
static bool is_stdout(const char *path)
{
	struct stat status, ours;

	return streq(path, "-") ||
	       (is_shared(path) && !stat(path, &status) && S_ISREG(status.st_mode) &&
		!fstat(STDOUT_FILENO, &ours) && is_same_file(&status, &ours));
}

/* Why writing would destroy something of the user's, as a lasting text; or NULL. */
static const char *find_harm(const struct output *output)
{
	const struct format *format = output->format ?: &json_format;
	struct stat status;

	if (streq(output->path, "-") || stat(output->path, &status))
		return NULL;
	vec_for_each(input, &inputs) {
		if (S_ISREG(status.st_mode) && is_same_file(input, &status))
			return "it is also an input";
	}
	if (is_shared(output->path) || (S_ISREG(status.st_mode) && !status.st_size) ||
	    S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode))
		return NULL;
	if (file__is_replaceable(output->path, format->signature))
		return NULL;
	return text__keepf("it exists, and is not what --%s writes", format->name);
}

static FILE *open_output(const struct output *output)
{
	/* It was checked at the start, but a watched command may have written there since. */
	if (find_harm(output)) {
		errno = EEXIST;
		return NULL;
	}
	if (is_stdout(output->path))
		return stdout;
	return fopen(output->path, is_shared(output->path) ? "ae" : "we");
}

static size_t count_on_stdout(const struct outputs *outputs)
{
	size_t count = 0;

	vec_for_each(output, &outputs->files)
		count += is_stdout(output->path);
	return count;
}

/* Only a file that exists has an identity, so a new one is made, and added to created. */
static int identify(const char *path, struct stat *status, struct strv *created)
{
	char *real __free = NULL;
	int fd __close = -1;

	if (streq(path, "-"))
		return fstat(STDOUT_FILENO, status) ? -errno : 0;
	if (!stat(path, status)) {
		if (S_ISDIR(status->st_mode))
			return -EISDIR;
		return access(path, W_OK) ? -errno : 0;
	}
	fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
	real = fd < 0 ? NULL : realpath(path, NULL);
	if (!real)
		return -errno;
	strv__add(created, real);
	return fstat(fd, status) ? -errno : 0;
}

static int check_writable(const struct outputs *outputs, struct strv *created)
{
	const struct output *files = outputs->files.at;
	struct stat *status __free = xcalloc(outputs->files.len + 1, sizeof(*status));

	if (count_on_stdout(outputs) > 1)
		return fail(-EINVAL, "only one output can go to standard output");
	for (size_t i = 0; i < outputs->files.len; i++) {
		int err = identify(files[i].path, &status[i], created);

		if (err)
			return fail(-EINVAL, "cannot write %s: %s", files[i].path, strerror(-err));
		if (find_harm(&files[i]))
			return fail(-EINVAL, "will not write over %s: %s", files[i].path,
				    find_harm(&files[i]));
		/* A pipe or a device takes one after the other, and loses neither. */
		for (size_t j = 0; j < i && S_ISREG(status[i].st_mode); j++) {
			if (is_same_file(&status[i], &status[j]))
				return fail(-EINVAL, "--%s %s and --%s %s are the same file",
					    files[j].format->name, files[j].path,
					    files[i].format->name, files[i].path);
		}
	}
	return 0;
}

void outputs__spare(const char *input)
{
	struct strv files __strv = {};
	struct stat status;

	strv__add(&files, input);
	if (!stat(input, &status) && S_ISDIR(status.st_mode))
		dir__find(text__keepf("%s/.", input), &files);
	strv_for_each(file, &files) {
		/* In a folder, any other is told by its content, and may be an earlier result. */
		if (!stat(file, &status) && (streq(file, input) || !status.st_size))
			*vec_push(&inputs) = status;
	}
}

/* A stream cannot take back what it was given. */
static bool can_be_replaced(const char *path)
{
	struct stat status;

	if (streq(path, "-") || is_shared(path))
		return false;
	return stat(path, &status) || S_ISREG(status.st_mode);
}

/* What goes wrong here will go wrong again at the end, and is reported then. */
static void mark_unfinished(const struct output *output)
{
	struct results none = { .interrupted = true };
	FILE *out = can_be_replaced(output->path) ? open_output(output) : NULL;

	if (!out)
		return;
	none.environment = json_pack("{ss}", "perftorture", VERSION);
	if (output->format)
		output->format->write(&none, out);
	else
		fputs("{\"format\": 1, \"interrupted\": true}\n", out);
	fclose(out);
	results__free(&none);
}

void outputs__check(const struct outputs *outputs)
{
	struct strv created __strv = {};
	int err = check_writable(outputs, &created);

	strv_for_each(path, &created)
		unlink(path);
	if (err)
		die(EXIT_USAGE, "%s", text__printable(last_error()));
	vec_for_each(output, &outputs->files) {
		if (!output->format)
			mark_unfinished(output);
	}
}

static void say_no_plan(const struct results *results, size_t planned)
{
}

static void say_no_result(const struct results *results, const struct result *result)
{
}

static void say_no_summary(const struct results *results)
{
}

const struct display *outputs__display(const struct outputs *outputs)
{
	static const struct display silence = { say_no_plan, NULL, say_no_result, say_no_summary };

	outputs__check(outputs);
	vec_for_each(output, &outputs->files)
		mark_unfinished(output);
	if (count_on_stdout(outputs))
		return &silence;
	return isatty(STDOUT_FILENO) ? &terminal_display : &ktap_display;
}

FILE *output__open(const char *path)
{
	return open_output(&(struct output){ NULL, path });
}

int output__close(FILE *out, const char *path)
{
	bool failed = !out || fflush(out) || ferror(out);

	if (out && out != stdout && fclose(out))
		failed = true;
	if (failed)
		complain("cannot write %s%s%s", streq(path, "-") ? "to standard output" : path,
			 errno ? ": " : "", errno ? strerror(errno) : "");
	return failed ? -1 : 0;
}

int outputs__write(const struct outputs *outputs, const struct results *results)
{
	int err = 0;

	vec_for_each(output, &outputs->files) {
		char *base __free = link__base(output->path);
		FILE *out = open_output(output);
		struct results placed = *results;

		placed.base = base;
		if (out)
			output->format->write(&placed, out);
		if (out != stdout)
			err |= output__close(out, output->path);
	}
	errno = 0;
	return err | output__close(stdout, "-");
}
