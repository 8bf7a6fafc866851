// SPDX-License-Identifier: GPL-2.0-only
/* The distribution's kernel packages, through apt.sh. */

#include "base/embedded.h"
#include "base/file.h"
#include "run/cache/root.h"
#include "run/guest/bootdir.h"
#include "run/guest/tool.h"

#define ANSWER_LIMIT 4096

/* scripts/kernel-source keeps the package lists in the same place. */
static void start_command(struct strv *arguments, const char *verb)
{
	char *lists __free = xasprintf("%s/apt", cache__root());

	strv__add(arguments, lists);
	strv__add(arguments, verb);
}

int distro__find(const char *version, const char *work, struct strv *found)
{
	char *path __free = xasprintf("%s/found", work);
	struct strv arguments __strv = {};
	char *answer __free = NULL;
	int err;

	start_command(&arguments, "find");
	strv__add(&arguments, "kernel");
	strv__add(&arguments, version ? version : DISTRO_NEWEST);
	strv__split(&arguments, version ? "own other" : "own");
	err = tool__run_script(embedded__text("scripts/guest/apt.sh"), &arguments, NULL, path);
	if (err)
		return err;
	answer = file__read(path, ANSWER_LIMIT, NULL);
	strv__split(found, answer);
	return found->len ? 0 : fail(-EIO, "cannot read %s", path);
}

int distro__download(const struct strv *found, const char *work, struct strv *paths)
{
	struct strv arguments __strv = {}, names __strv = {};
	int err;

	start_command(&arguments, "download");
	strv__extend(&arguments, found->at + 1);
	err = tool__run_script(embedded__text("scripts/guest/apt.sh"), &arguments, work, NULL);
	dir__list(work, &names);
	strv_for_each(name, &names) {
		if (streq(strrchr(name, '.'), ".deb"))
			strv__addf(paths, "%s/%s", work, name);
	}
	return err;
}
