// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

FACT(TOO_EARLY, "too-early", FLAG, "a file was ended before it had the size of --switch-output");
FACT(AFTER_FULL_FILE, "after-full-file", FLAG, "each such file follows one that had");

static bool each_follows_full_file(const struct judge *judge)
{
	char *trigger __free = NULL;
	const char *at = strstr(judge->evidence->subject.arguments ?: "", "switch-output=");
	u64 size;

	if (!at || sscanf(at, "switch-output=%ms", &trigger) != 1)
		return false;
	size = text__to_bytes(trigger);
	for (size_t i = 0; i + 1 < judge->evidence->source.len; i++) {
		if (judge->summaries[i].bytes < size &&
		    (!i || judge->summaries[i - 1].bytes < size))
			return false;
	}
	return true;
}

static void describe(const struct judge *judge)
{
	vec_for_each(finding, &judge->result->findings) {
		if (!strstr(finding->message, "a file was ended before it had that size"))
			continue;
		facts__flag(&finding->facts, FACT_TOO_EARLY, true);
		facts__flag(&finding->facts, FACT_AFTER_FULL_FILE, each_follows_full_file(judge));
	}
}
BUG_MEASURE(describe);
