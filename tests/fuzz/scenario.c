// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target: a scenario that is accepted can be planned, and reads back as it was saved.
 */
#include "run/plan/plan.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static char *saved(const struct scenario *scenario)
{
	char *text = NULL;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	scenario__write(scenario, out);
	fclose(out);
	return text;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const struct setup any_perf;
	char *first __free = NULL, *second __free = NULL;
	struct scenario scenario = {}, again = {};

	if (scenario__parse(&scenario, "input", (const char *)data, size))
		return 0;
	scenario__check(&scenario, &any_perf);
	first = saved(&scenario);
	if (scenario__parse(&again, "saved", first, strlen(first)))
		abort();
	second = saved(&again);
	if (!streq(first, second))
		abort();
	return 0;
}
