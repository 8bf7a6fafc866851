// SPDX-License-Identifier: GPL-2.0-only
/* Where records lie in a ring: backward, across its end, and as large as they can be. */
#include "oracles/kernel/experiment.h"

/* A record's size has 16 bits, and is a multiple of 8. */
#define LARGEST_RECORD 65528u

static void write_backward(struct lab *lab)
{
	struct perf_event_attr attr = lab__sampling(lab);
	struct sampler *all;

	attr.write_backward = 1;
	all = samplers__open(lab, attr, 2 * machine__get()->page_size);
	for (u64 round = 0; round <= lab->rounds; round++) {
		if (round) {
			lab__flow(lab);
			lab__park(lab);
		} else {
			lab__burst(lab, 3);
		}
		for_each_sampler(each, all) {
			u64 end = lab__emitted(lab, each->stream), due = end - each->first;

			sampler__snapshot(each);
			due = MIN(due, each->bytes / MAX(each->sample_bytes, 1));
			lab__equal(lab, "newest",
				   "stamps in a backward ring, of the newest that fit",
				   sampler__seen(each, end - due, end), due);
		}
	}
	samplers__expect_intact(all);
}
EXPERIMENT(backward, "backward", write_backward);

struct cuts {
	const struct sampler *sampler;
	bool after_words[LARGEST_RECORD / sizeof(u64)];
	u64 count;
};

static void note_cut(void *context, const struct perf_event_header *record, u64 offset)
{
	struct cuts *cuts = context;
	u64 words = (cuts->sampler->bytes - offset) / sizeof(u64);

	if (words * sizeof(u64) <= record->size && !cuts->after_words[words - 1]) {
		cuts->after_words[words - 1] = true;
		cuts->count++;
	}
}

/* Records of an odd number of words begin at each word of a ring in turn. */
static void wrap_at_every_word(struct lab *lab)
{
	struct perf_event_attr attr = lab__sampling(lab);
	struct sampler *all = samplers__open(lab, attr, 1);
	struct cuts *cuts = xcalloc(lab->streams, sizeof(*cuts));
	u64 words, fit;

	samplers__take_first(all);
	attr.sample_type |= all->sample_bytes / sizeof(u64) % 2 ? 0 : PERF_SAMPLE_CPU;
	all = samplers__open(lab, attr, 2 * machine__get()->page_size);
	for_each_sampler(each, all) {
		cuts[each->stream].sampler = each;
		each->see = note_cut;
		each->context = &cuts[each->stream];
	}
	samplers__take_first(all);
	words = all->bytes / sizeof(u64);
	fit = (all->bytes - 1) / all->sample_bytes;
	for (u64 done = 0; done < words; done += fit) {
		lab__burst(lab, fit);
		for_each_sampler(each, all)
			sampler__drain(each);
	}
	for_each_sampler(each, all) {
		lab__equal(lab, "wrap",
			   "places at which the ring's end cut a record that came out whole",
			   cuts[each->stream].count, each->sample_bytes / sizeof(u64));
		lab__equal(lab, "needless-loss", "events lost although the ring had room",
			   each->lost, 0);
	}
	samplers__balance(all);
}
EXPERIMENT(wrap, "wrap", wrap_at_every_word);

/* The kernel cuts the copy of the stack down to what a record can hold. */
static void write_largest(struct lab *lab)
{
	struct perf_event_attr attr = lab__sampling(lab);
	struct sampler *all;

	attr.sample_type |= PERF_SAMPLE_STACK_USER;
	attr.sample_stack_user = LARGEST_RECORD;
	all = samplers__open(lab, attr, 2 * ROOMY_RING);
	samplers__take_first(all);
	for (u64 round = 0; round < lab->rounds; round++) {
		lab__flow(lab);
		for_each_sampler(each, all)
			sampler__drain(each);
		lab__park(lab);
		samplers__settle(all);
	}
	for_each_sampler(each, all)
		lab__equal(lab, "size", "bytes in the largest record", each->sample_bytes,
			   LARGEST_RECORD);
	samplers__balance(all);
}
EXPERIMENT(largest, "largest", write_largest);
