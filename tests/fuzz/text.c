// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target for what recorders print, and the checkers behind it. The first byte picks
 * whose. */
#include "recorder/lines.h"
#include "recorder/recorder.h"

#include "../unit/trial.h"
#include "input.h"

static void read_patterns(const char *path, struct judge *judge)
{
	struct pattern each[] = {
		{ line_type__find("sample", strlen("sample")), "S {tid} {arg3} {arg4} {arg5}" },
		{ line_type__find("lost", strlen("lost")), "Lost {count} events" },
	};
	const pattern_list patterns = { each, ARRAY_SIZE(each) };
	const struct source source = { "input" };
	struct lines_summary summary = {};

	vec_for_each(pattern, &patterns) {
		if (pattern__check(pattern))
			abort();
	}
	patterns__read(&patterns, path, &source, CARRIER_SYSCALL, &summary, judge);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const tools[] = { "trace", "top", "stat", "kvm-live" };
	const char *path = as_file(data + !!size, size - !!size);
	size_t choice = size ? data[0] % 8 : 0;
	struct stage stage = { .output = path, .log = path, .printed = path };
	const struct source source = { "input", .windows = 1 };
	struct lines_summary summary = {};
	const struct plan plan = {};
	struct trial trial;

	trial__open(&trial, 2, 0);
	trial.ledger->run = 1;
	trial__window(&trial, 100, DEMAND_REQUIRED);
	trial.judge = judge__new(trial.ledger, &trial.history, &trial.result);
	stage.ledger = trial.ledger;
	if (choice < ARRAY_SIZE(tools))
		recorder__find(tools[choice])->collect(&stage, &plan, trial.judge);
	else if (choice % 2)
		read_patterns(path, trial.judge);
	else
		protocol__read(path, &source, CARRIER_SYSCALL, &summary, trial.judge);
	trial__verdict(&trial);
	result__free(&trial.result);
	return 0;
}
