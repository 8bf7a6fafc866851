// SPDX-License-Identifier: GPL-2.0-only
#include "base/embedded.h"

#include <fnmatch.h>

#include "base/text.h"

/* embedded_files.h, which make writes, has an EMBED(NUMBER, "PATH", "SOURCE", SIZE) for each. */
#define EMBED(number, path, source, size)                                                  \
	__asm__(".pushsection .rodata\n.balign 8\nembedded_" #number ": .incbin \"" source \
		"\"\n.byte 0\n.popsection");                                               \
	extern const char embedded_##number[] __attribute__((visibility("hidden")));
#include "embedded_files.h"
#undef EMBED

static const struct embedded_file files[] = {
#define EMBED(number, path, source, size) { path, embedded_##number, size },
#include "embedded_files.h"
	{},
};

const struct embedded_file *embedded__find(const char *path)
{
	for (const struct embedded_file *file = files; file->path; file++) {
		if (streq(file->path, path))
			return file;
	}
	return NULL;
}

const char *embedded__text(const char *path)
{
	const struct embedded_file *file = embedded__find(path);

	return file ? file->text : NULL;
}

const struct embedded_file *embedded__next(const struct embedded_file *after, const char *pattern)
{
	for (const struct embedded_file *file = after ? after + 1 : files; file->path; file++) {
		if (!fnmatch(pattern, file->path, 0))
			return file;
	}
	return NULL;
}
