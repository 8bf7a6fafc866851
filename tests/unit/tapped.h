/* SPDX-License-Identifier: GPL-2.0-only */
/* Evidence of a watched recorder that ended well, so that the tap alone judges its files. */
#ifndef TAPPED_H
#define TAPPED_H

#include "base/file.h"
#include "oracles/tap/observations.h"
#include "oracles/tap/ring_copy.h"
#include "verdict/verdict.h"

/* Removes the folder. */
static inline struct result judge_tapped(struct evidence *evidence)
{
	struct result result = {};

	evidence->scenario = (struct scenario){ "made", .watch = true };
	evidence->ending = (struct ending){ "recorder", .was_ready = true };
	evidence->finish.done = evidence->terms.copies_rings = true;
	vec_for_each(source, &evidence->source)
		source->format = FORMAT_PERF_DATA;
	evidence__judge(evidence, &result);
	if (!result.judged)
		die(EXIT_BROKEN, "it was not judged: %s", result.reason);
	dir__remove(evidence->dir);
	return result;
}

#endif
