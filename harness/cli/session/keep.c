// SPDX-License-Identifier: GPL-2.0-only
/* The results folder. It comes into being with the first case that is kept. */

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/session/pipeline.h"

#define DEFAULT_FOLDER "perftorture-results"
#define LONGEST_NAME 200

void keep__check_folder(const struct settings *settings)
{
	int err = settings->out ? dir__make(settings->out) : 0;

	if (settings->out && !err && access(settings->out, W_OK))
		err = -errno;
	if (err)
		die(EXIT_USAGE, "cannot write to the results folder %s: %s", settings->out,
		    strerror(-err));
}

static const char *results_folder(const struct settings *settings)
{
	static char *elsewhere;

	if (settings->out)
		return settings->out;
	if (!elsewhere && !dir__make(DEFAULT_FOLDER) && !access(DEFAULT_FOLDER, W_OK))
		return DEFAULT_FOLDER;
	/* Started in a folder that is not ours to write. */
	if (!elsewhere)
		elsewhere = dir__temporary();
	return elsewhere;
}

static char *new_folder(const struct settings *settings, const char *name)
{
	const char *parent = results_folder(settings);
	char *flat __free = xasprintf("%.*s", LONGEST_NAME, name);

	for (char *at = flat; *at; at++)
		*at = (char)(isalnum((u8)*at) || strchr("+-", *at) ? *at : '_');
	for (unsigned int number = 1; parent; number++) {
		char *path = xasprintf("%s/%s.%u", parent, flat, number);

		if (!mkdir(path, 0777))
			return path;
		free(path);
		if (errno != EEXIST)
			break;
	}
	return NULL;
}

static int save_description(const struct settings *settings, const struct scenario *scenario,
			    struct result *result)
{
	char *folder __free = file__absolute(result->folder);
	char *saved __free = xasprintf("%s/scenario.ini", folder);
	char *report __free = xasprintf("%s/result.json", folder);
	char *script __free = xasprintf("%s/rerun.sh", folder), *text __free = NULL;
	struct strv command __strv = {};
	json_t *json;
	int err;

	strv__add(&command, file__self());
	strv__add(&command, "replay");
	strv__add(&command, saved);
	strv__extend(&command, settings->options.at);
	free(result->rerun);
	result->rerun = strv__quote(&command);
	text = xasprintf("#!/bin/sh\nexec %s \"$@\"\n", result->rerun);
	err = scenario__save(scenario, saved);
	if (!err)
		err = file__write(script, text);
	json = result__to_json(result);
	if (!err && (chmod(script, 0755) ||
		     json_dump_file(json, report, JSON_INDENT(1) | JSON_REAL_PRECISION(12))))
		err = -errno;
	json_decref(json);
	return err;
}

void keep__evidence(const struct settings *settings, const struct scenario *scenario,
		    const char *dir, struct result *result)
{
	int err, moved;

	free(result->folder);
	result->folder = new_folder(settings, result->name);
	/* The means come first: where room is short, they are worth more than any recording. */
	err = result->folder ? save_description(settings, scenario, result) : -errno;
	if (!err && result__verdict(result) == VERDICT_FAIL)
		err = mail__save(&(struct mail){ settings, scenario, result });
	if (!err)
		err = evidence__take_in(dir);
	/* What may hold other users' events, or a real program's memory, stays private. */
	if (!err)
		err = evidence__seal(dir, !scenario->watch &&
						  (settings->vm || !settings->setup.intrusive));
	moved = result->folder ? dir__move_contents(dir, result->folder) : 0;
	if (err || moved)
		result__note(result, "the evidence could not be kept in full: %s",
			     strerror(-(err ? err : moved)));
}
