// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

/* A compressed record's size has 16 bits. */
#define FULL_BLOCK_BYTES 65000u

FACT(FILLS_BLOCKS, "fills-blocks", FLAG, "the data may not have fitted in a compressed record");

static bool ends_on_full_block(const struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;
	u64 full = MIN(evidence->terms.ring_bytes ?: FULL_BLOCK_BYTES, FULL_BLOCK_BYTES);

	for (size_t i = 0; judge->summaries && i < evidence->source.len; i++) {
		if (judge->summaries[i].last_block >= full)
			return true;
	}
	return false;
}

/* Our own plain events compress well. Of a user's, with no recording, we cannot know. */
static void describe(const struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;

	if (strstr(evidence->subject.uses ?: "", "compression-level"))
		facts__flag(&judge->result->facts, FACT_FILLS_BLOCKS,
			    text__matches(evidence->scenario.payload, "random|stack") ||
				    ends_on_full_block(judge) ||
				    (evidence->scenario.watch && !judge->left_output));
}
BUG_MEASURE(describe);
