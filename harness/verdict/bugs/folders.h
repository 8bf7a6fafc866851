/* SPDX-License-Identifier: GPL-2.0-only */
/* The files of each folder in bugs/, built in so that an installed program needs no others. */
#ifndef BUGS_FOLDERS_H
#define BUGS_FOLDERS_H

#define BUG_SIGNATURE "bug.ini"

struct bug_file {
	const char *bug, *name, *text;
};

/* By bug and name. Ends with a NULL bug. */
extern const struct bug_file bug_files[];

/* NULL if the folder has no such file. */
const char *bug_file__text(const char *bug, const char *name);

#endif
