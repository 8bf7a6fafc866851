// SPDX-License-Identifier: GPL-2.0-only
#include "cli/session/pipeline.h"
#include "base/file.h"
#include "cli/session/attempt.h"

bool pipeline__run(const struct settings *settings, const struct scenario *scenario,
		   struct result *result)
{
	char *dir __free = NULL;
	bool finished = attempt__run(settings, scenario, result, &dir);
	bool bad = result__verdict(result) == VERDICT_FAIL ||
		   result__verdict(result) == VERDICT_BROKEN ||
		   (result__verdict(result) == VERDICT_XFAIL && settings->strict);

	if (finished && result__verdict(result) == VERDICT_FAIL && !settings->no_blame)
		blame__assign(settings, scenario, result);
	if (finished && (bad || settings->keep))
		keep__evidence(settings, scenario, dir, result);
	dir__remove(dir);
	return finished;
}
