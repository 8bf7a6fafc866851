// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target for what recorders print, and the checkers behind it. The first byte picks
 * whose. */
#include "tools/decode/lines.h"

#include "../unit/trial.h"
#include "input.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const formats[] = { "perf trace", "perf top",
					       "perf stat",  "perf kvm stat live",
					       FORMAT_LINES, FORMAT_PATTERNS,
					       FORMAT_LINES, FORMAT_PATTERNS };
	struct pattern patterns[] = {
		{ "sample", "S {tid} {arg0} {arg1} {arg2} {arg3} {arg4} {arg5} {id}" },
		{ "lost", "Lost {count} events" },
	};
	pattern_list list = { patterns, ARRAY_SIZE(patterns) };
	struct observed described = { &pattern_observation, &list };
	struct source source = { "input", as_file(data + !!size, size - !!size),
				 formats[size ? data[0] % 8 : 0], .windows = 1 };
	struct trial trial;

	trial__open(&trial, 2, 0);
	trial.ledger->run = 1;
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial.evidence.dir = (char *)"";
	trial.evidence.source.at = &source;
	trial.evidence.source.len = 1;
	trial.evidence.others.at = &described;
	trial.evidence.others.len = 1;
	trial.judge = judge__new(&trial.evidence, &trial.result);
	trial.judge->left_output = true;
	judge__read_sources(trial.judge);
	trial__verdict(&trial);
	result__free(&trial.result);
	return 0;
}
