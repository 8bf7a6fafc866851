/* SPDX-License-Identifier: GPL-2.0-only */
/* The files of each folder in bugs/, built in as "bugs/BUG/NAME". */
#ifndef BUGS_FOLDERS_H
#define BUGS_FOLDERS_H
#include "base/embedded.h"

#define BUG_SIGNATURE "bug.ini"

/* NULL if the folder has no such file. */
const char *bug_file__text(const char *bug, const char *name);

#endif
