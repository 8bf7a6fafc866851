/* SPDX-License-Identifier: GPL-2.0-only */
/* Long waits that an interrupt cuts short, and the outside programs that need them. */
#ifndef GUEST_TOOL_H
#define GUEST_TOOL_H

#include "base/proc/child.h"

/* 0 once fd is readable or hung up, else -ETIMEDOUT or -EINTR. */
int tool__await(int fd, double deadline);
/*
 * Runs a NULL-terminated command, with its standard output in a new file (NULL for none).
 * A missing program, and one that fails, are -EINVAL; the message quotes its last error.
 */
int tool__run(const char *const *argv, const char *output);
/* The same for the text of a bash script, in a folder (NULL for ours). */
int tool__run_script(const char *script, const struct strv *arguments, const char *dir,
		     const char *output);
/* The last line of its errors, made printable, or else how it ended. The caller frees it. */
char *tool__last_words(const char *errors, int status);

#endif
