// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/report.h"

static size_t count_on_stdout(const struct outputs *outputs)
{
	size_t count = 0;

	vec_for_each(output, &outputs->files)
		count += streq(output->path, "-");
	return count;
}

/* Without opening it: a file that is there stays whole until there is something to put in it. */
static bool is_writable(const char *path)
{
	char *copy __free = xstrdup(path);
	struct stat status;

	if (stat(path, &status))
		return errno == ENOENT && *path && !access(dirname(copy), W_OK);
	errno = EISDIR;
	return !S_ISDIR(status.st_mode) && !access(path, W_OK);
}

void outputs__check(const struct outputs *outputs)
{
	if (count_on_stdout(outputs) > 1)
		die(EXIT_USAGE, "only one output can go to standard output");
	vec_for_each(output, &outputs->files) {
		if (!streq(output->path, "-") && !is_writable(output->path))
			die(EXIT_USAGE, "cannot write %s: %s", output->path, strerror(errno));
	}
}

static void say_no_plan(const struct results *results, size_t planned)
{
}

static void say_no_name(const struct results *results, const char *name)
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
	static const struct display silence = { say_no_plan, say_no_name, say_no_result,
						say_no_summary };

	if (count_on_stdout(outputs))
		return &silence;
	return isatty(STDOUT_FILENO) ? &terminal_display : &ktap_display;
}

FILE *output__open(const char *path)
{
	return streq(path, "-") ? stdout : fopen(path, "we");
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
		FILE *out = output__open(output->path);

		if (out)
			output->format->write(results, out);
		if (out != stdout)
			err |= output__close(out, output->path);
	}
	errno = 0;
	return err | output__close(stdout, "-");
}
