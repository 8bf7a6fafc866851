// SPDX-License-Identifier: GPL-2.0-only
#include "base/util.h"

#include <unistd.h>

char *xvasprintf(const char *fmt, va_list args)
{
	char *text;

	if (vasprintf(&text, fmt, args) < 0) {
		fputs("perftorture: out of memory\n", stderr);
		exit(EXIT_BROKEN);
	}
	return text;
}

static __printf(1, 0) void vcomplain(const char *fmt, va_list args)
{
	char *text = xvasprintf(fmt, args);

	fprintf(stderr, "perftorture: %s\n", text);
	free(text);
}

void complain(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vcomplain(fmt, args);
	va_end(args);
}

void die(enum exit_code code, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vcomplain(fmt, args);
	va_end(args);
	exit((int)code);
}

static void *allocated(void *pointer)
{
	if (!pointer)
		die(EXIT_BROKEN, "out of memory");
	return pointer;
}

void *xcalloc(size_t count, size_t size)
{
	return allocated(calloc(MAX(count, 1), size));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	return allocated(reallocarray(old, MAX(count, 1), size));
}

char *xstrdup(const char *text)
{
	return allocated(strdup(text));
}

char *xasprintf(const char *fmt, ...)
{
	va_list args;
	char *text;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	return text;
}

static _Thread_local char *error_text;

int fail(int err, const char *fmt, ...)
{
	char *before = error_text;
	va_list args;

	va_start(args, fmt);
	error_text = xvasprintf(fmt, args);
	va_end(args);
	free(before);
	return err;
}

const char *last_error(void)
{
	return error_text ? error_text : "";
}

void cleanup_free(void *pointer)
{
	free(*(void **)pointer);
}

void cleanup_close(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

void *vec__grow(void *at, size_t len, size_t size)
{
	/* The capacity is implied: the length, rounded up to a power of two. */
	if (!(len & (len - 1)))
		at = xreallocarray(at, len * 2, size);
	memset((char *)at + len * size, 0, size);
	return at;
}
