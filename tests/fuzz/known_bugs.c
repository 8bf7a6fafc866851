// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target: a known-bug list that is accepted can be applied to any result. */
#include "verdict/bugs/known_bugs.h"
#include "oracles/stamps/checker.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct known_bugs bugs = {};
	bool accepted = !known_bugs__parse(&bugs, "input", (const char *)data, size);

	for (int fails = 0; accepted && fails <= 1; fails++) {
		struct result result = { xstrdup("basic/race"),
					 fails ? VERDICT_FAIL : VERDICT_PASS };

		facts__text(&result.facts, FACT_TOOL, "record");
		facts__text(&result.facts, FACT_PERF_VERSION, "6.1.187");
		if (fails)
			facts__text(&result__find(&result, KIND_DUPLICATE, "twice")->facts,
				    FACT_SHAPE, "reread");
		known_bugs__apply(&bugs, &result);
		result__free(&result);
	}
	known_bugs__free(&bugs);
	return 0;
}
