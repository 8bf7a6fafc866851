// SPDX-License-Identifier: GPL-2.0-only
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/supervisor.h"
#include "cli/session/attempt.h"
#include "cli/session/guest.h"
#include "cli/session/runner.h"
#include "tools/reference.h"

bool attempt__run(const struct settings *settings, const struct scenario *scenario,
		  struct result *result, char **kept)
{
	static unsigned int serial;
	char *dir = xasprintf("%s/%d.%u", supervisor__scratch(), getpid(), ++serial);
	double start = clock__now();
	int err = dir__make(dir);
	bool finished = true;

	if (err)
		result__conclude(result, VERDICT_BROKEN, "cannot make %s: %s", dir, strerror(-err));
	else
		finished =
			(settings->vm ? guest__run : runner__run)(settings, scenario, dir, result);
	free(result->name);
	result->name = text__printable(scenario->name);
	if (result->seconds <= 0)
		result->seconds = clock__now() - start;
	known_bugs__apply(&settings->known_bugs, result);
	if (kept) {
		*kept = dir;
	} else {
		dir__remove(dir);
		free(dir);
	}
	return finished;
}

bool attempt__run_with(const struct settings *settings, const struct adapter *stand_in,
		       const struct scenario *scenario, struct result *result, char **dir)
{
	struct settings other = *settings;
	bool finished;

	other.setup.stand_in = stand_in;
	other.known_bugs = (struct known_bugs){};
	other.guest_options = (struct strv){};
	strv__extend(&other.guest_options, settings->guest_options.at);
	strv__addf(&other.guest_options, "--recorder=%s", stand_in ? stand_in->name : "perf");
	finished = attempt__run(&other, scenario, result, dir);
	strv__free(&other.guest_options);
	return finished;
}

bool attempt__run_reference(const struct settings *settings, const char *defect,
			    const struct scenario *scenario, struct result *result)
{
	return attempt__run_with(settings, reference__adapter(defect), scenario, result, NULL);
}
