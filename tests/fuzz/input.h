/* SPDX-License-Identifier: GPL-2.0-only */
/* For targets whose parser reads a file. */
#ifndef TESTS_FUZZ_INPUT_H
#define TESTS_FUZZ_INPUT_H

#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

/* The path of a file in memory that holds these bytes, until the next call. */
static inline const char *as_file(const u8 *data, size_t size)
{
	static char *path;
	static int fd;

	if (!path) {
		fd = memfd_create("input", 0);
		path = xasprintf("/proc/self/fd/%d", fd);
	}
	if (ftruncate(fd, 0) || pwrite(fd, data, size, 0) != (ssize_t)size)
		abort();
	return path;
}

#endif
