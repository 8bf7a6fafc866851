// SPDX-License-Identifier: GPL-2.0-only
#include "run/selftest.h"

#include "run/blame.h"

/* Nothing is lost here, so each defect meets as many samples as it needs, whatever the load. */
#define ROOMY .events = 3000, .ring = "256K", .fits = true
#define STALLED .events = 6000, .ring = "4K", .faults = "stall", .pinned = true

static const struct scenario trials[] = {
	{ "parse-error/garble", ROOMY },
	{ "silent-loss/drop", ROOMY },
	{ "silent-loss/undercount", STALLED },
	/* A period above 1 takes the law to the checker of totals. */
	{ "silent-loss/drop/on-totals", ROOMY, .options = "-c 2 --no-period", .pinned = true,
	  .threads = 1 },
	{ "phantom-loss/overcount", STALLED },
	{ "needless-loss/small-ring", .events = 12000, .ring = "512K", .fits = true, .threads = 1,
	  .pinned = true },
	{ "corrupt/tear", ROOMY },
	{ "duplicate/repeat", ROOMY },
	{ "unrequested/deaf", ROOMY, .faults = "disable" },
	{ "misordered/swap", ROOMY, .threads = 1, .pinned = true },
	{ "misattributed/mislabel", ROOMY },
	{ "sideband/nameless", ROOMY },
	{ "stale-snapshot/freeze", .events = 6000, .ring = "4K", .overflows = true,
	  .options = "--overwrite --switch-output" },
	{ "group-fd/miswire", ROOMY, .threads = 3, .faults = "thread-death",
	  .select = "-e {{silent},{event}}" },
	{ "crash/crash", ROOMY },
	{ "hang/hang", ROOMY },
	{ "abort/quit", ROOMY },
	{ "spin/spin", ROOMY },
	{ "fd-leak/leak-fds", ROOMY },
	{ "memory-leak/leak-memory", .events = 24000, .phases = 12, .ring = "256K", .fits = true,
	  .flat_memory = true },
	{ "heap/double-free", ROOMY },
	{ "ignored-option/wrong-clock", ROOMY, .options = "-k CLOCK_MONOTONIC_RAW" },
};

void selftest__select(entry_list *entries, const struct strv *patterns)
{
	for (size_t i = 0; i < ARRAY_SIZE(trials); i++) {
		bool wanted = !patterns->len;

		strv_for_each(pattern, patterns)
			wanted |= cases__match(pattern, trials[i].name);
		if (wanted)
			vec_push(entries)->scenario = trials[i];
	}
}

static void judge_flawed(struct result *result, const struct result *flawed, const char *kind,
			 const char *defect)
{
	result->seconds += flawed->seconds;
	vec_for_each(finding, &flawed->findings) {
		if (streq(finding->kind, kind)) {
			result__note(result, "with the defect %s: %s: %s", defect, kind,
				     finding->message);
			return;
		}
	}
	if (flawed->verdict == VERDICT_SKIP || flawed->verdict == VERDICT_BROKEN)
		result__conclude(result, flawed->verdict, "with the defect %s: %s", defect,
				 flawed->reason);
	else
		result__conclude(result, VERDICT_FAIL, "the defect %s gave no %s, but %s", defect,
				 kind,
				 flawed->findings.len ? flawed->findings.at[0].kind : "a pass");
}

bool selftest__run(const struct settings *settings, const struct scenario *scenario,
		   struct result *result)
{
	char *name __free = xstrdup(scenario->name), *rest = name;
	const char *kind = strsep(&rest, "/"), *defect = strsep(&rest, "/");
	bool finished = runner__try_reference(settings, NULL, scenario, result);
	struct result flawed = {};

	if (result->verdict == VERDICT_FAIL)
		result__conclude(result, VERDICT_FAIL, "a checker fired with no defect given");
	if (!finished || result->verdict != VERDICT_PASS)
		return finished;
	finished = runner__try_reference(settings, defect, scenario, &flawed);
	judge_flawed(result, &flawed, kind, defect);
	result__free(&flawed);
	return finished;
}
