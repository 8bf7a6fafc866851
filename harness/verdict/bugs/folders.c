// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/bugs/folders.h"
#include "base/text.h"

const char *bug_file__text(const char *bug, const char *name)
{
	char *path __free = xasprintf("bugs/%s/%s", bug, name);

	return embedded__text(path);
}
