// SPDX-License-Identifier: GPL-2.0-only
/*
 * Most recordings take the place of an earlier one. What is left of that spoils the new: the end
 * of a longer file, or a further part of a directory.
 */
#include "base/file.h"
#include "run/run.h"

#define OLD_BYTES (4 << 20)
#define BACKUP ".old"

static void leave_recording(struct run *run, const char *suffix)
{
	char *path __free = xasprintf("%s%s", run->output, suffix);
	bool as_lines = streq(run->plan->destination.source.format, FORMAT_LINES);
	char *junk __free =
		xasprintf("%s%*s", as_lines ? "perftorture-lines 1\n" : "", OLD_BYTES, "");
	int err = 0;

	if (run->plan->pacing.parallel) {
		err = dir__make(path);
		text__append(&path, "/data.%d", MAX_CPUS);
	}
	run__must(run, err ?: file__write(path, junk), "cannot write %s", path);
}

static void leave_recordings(struct run *run, struct injection *injection)
{
	if (run->plan->destination.where != TO_FILES || run->plan->destination.series)
		run__abandon(run, VERDICT_SKIP, "old-output needs one recording, at {output}");
	leave_recording(run, "");
	leave_recording(run, BACKUP);
}

static void remove_backup(struct run *run, struct injection *injection)
{
	char *path __free = xasprintf("%s" BACKUP, run->output);

	dir__remove(path);
}

static const struct fault old_output = {
	.name = "old-output",
	.summary = "an earlier recording lies at {output}, and its backup beside it",
	.owes = "leave nothing of it in the new one",
	.prepare = leave_recordings,
	.ended = remove_backup,
};
REGISTER(fault, old_output);
