// SPDX-License-Identifier: GPL-2.0-only
/* The files that the recorder writes at or beside {output}, in the order of their making. */
#include <errno.h>
#include <signal.h>

#include "stage/stage.h"
#include "util/clock.h"
#include "util/file.h"

/* perf names a finished file after the hundredth of a second. */
static const char finished_name[] = "\\.[0-9]{16}$";

/* The file that is still being written sorts first by name, but is the last of its series. */
static void list_outputs(const struct stage *stage, struct strv *paths)
{
	const char *base = strrchr(stage->output, '/') + 1;
	char *folder __free = xasprintf("%.*s", (int)(base - stage->output), stage->output);
	struct strv names __strv = {};

	dir__list(folder, &names);
	strv_for_each(name, &names) {
		if (!streq(name, base) && !starts_with(name, "taken-"))
			strv__addf(paths, "%s%s", folder, name);
	}
	if (strv__has(&names, base))
		strv__add(paths, stage->output);
}

static void take(struct stage *stage, const char *path)
{
	*vec_push(&stage->files) =
		(struct output_file){ xstrdup(path), stage->history.windows.len };
	stage->files_taken++;
}

size_t stage__gather_series(struct stage *stage)
{
	struct strv paths __strv = {};
	size_t before = stage->files.len;

	if (!stage->habits.series || stage->keep_names)
		return 0;
	list_outputs(stage, &paths);
	strv_for_each(path, &paths) {
		const char *name = strrchr(path, '/') + 1;
		char *finished __free = text__grep(name, finished_name);
		char *safe __free = xasprintf("%.*staken-%04zu-%s", (int)(name - path), path,
					      stage->files_taken + 1, name);

		/* Left under its name, it would be overwritten by the next within 10 ms. */
		if (finished && rename(path, safe))
			stage__abandon(stage, VERDICT_BROKEN, "cannot rename %s: %s", path,
				       strerror(errno));
		if (finished)
			take(stage, safe);
	}
	return stage->files.len - before;
}

static bool has_switched(void *context)
{
	struct stage *stage = context;

	stage__catch_up(stage);
	return stage__gather_series(stage) || stage->over || stage->keep_names;
}

void stage__switch_file(struct stage *stage)
{
	if (stage->over)
		return;
	if (stage->habits.switches_on_signal)
		child__signal(&stage->recorder, SIGUSR2);
	if (!deadline__await(stage__patience(stage), has_switched, stage))
		stage__give_up_on(stage, "start a new file");
}

void stage__gather_rest(struct stage *stage)
{
	struct strv paths __strv = {};

	if (stage->recorder.ended)
		list_outputs(stage, &paths);
	strv_for_each(path, &paths)
		take(stage, path);
}
