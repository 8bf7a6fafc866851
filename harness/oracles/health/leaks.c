// SPDX-License-Identifier: GPL-2.0-only
/* fd-leak and memory-leak: what the recorder holds on to. */
#include "oracles/health/health.h"

KIND(MEMORY_LEAK, "memory-leak",
     "it grew from phase to phase; or the kernel did not give back a user's allowance of locked memory",
     BLAME_RECORDER);
FACT(KB_PER_EPOCH, "kb-per-epoch", NUMBER, "that it grew by in a soak");

/*
 * A sound recorder's queue can hold one burst more than it ever has: two samples
 * an event, each a copy and a queue entry, within 256 bytes.
 */
#define QUEUED_BYTES_PER_EVENT 512
/* glibc extends its heap by this much, so a smaller rise need not be one. */
#define HEAP_STEP_KB 128

/* One step up may be a file that is opened late. A rise at every checkup is a leak. */
static void check_descriptors(const struct evidence *evidence, struct result *result)
{
	const struct checkup *checkups = evidence->checkup.at;
	size_t count = evidence->checkup.len;
	struct finding *finding;

	if (count < 3)
		return;
	for (size_t i = 1; i < count; i++) {
		if (checkups[i].descriptors <= checkups[i - 1].descriptors)
			return;
	}
	finding = result__find(
		result, KIND_FD_LEAK,
		"the recorder's descriptors rose with each of %zu phases, from %u to %u", count,
		checkups[0].descriptors, checkups[count - 1].descriptors);
	facts__text(&finding->facts, FACT_OF, "phases");
}

/* The first half warms the recorder up: its queues reach their working size. */
static void check_memory(const struct evidence *evidence, struct result *result)
{
	const struct checkup *warm, *last;
	u64 events, grown, allowed;

	if (!evidence->scenario.flat_memory || evidence->checkup.len < 2)
		return;
	warm = &evidence->checkup.at[(evidence->checkup.len - 1) / 2];
	last = &evidence->checkup.at[evidence->checkup.len - 1];
	events = last->emitted - warm->emitted;
	grown = excess(last->resident_kb, warm->resident_kb);
	allowed = last->emitted / evidence->checkup.len * QUEUED_BYTES_PER_EVENT / 1024 +
		  HEAP_STEP_KB;
	if (grown > allowed)
		result__find(result, KIND_MEMORY_LEAK,
			     "the recorder grew by %lu KB over the last %lu events, to %lu KB",
			     grown, events, last->resident_kb);
	else
		result__note(
			result,
			"the recorder grew by %lu KB over the last %lu events; a leak begins at %lu KB",
			grown, events, allowed);
}

/* In a soak, a first rise is the recorder warming up. One in each later quarter is a leak. */
static void check_quarters(const struct evidence *evidence, struct result *result)
{
	const struct quarter *first = evidence->quarter.at, *last;
	bool memory = true, descriptors = true;

	if (evidence->quarter.len != SOAK_QUARTERS || evidence->ending.goes_on)
		return;
	last = first + SOAK_QUARTERS - 1;
	for (const struct quarter *now = first + 1; now <= last; now++) {
		memory &= now->resident_kb > now[-1].resident_kb + HEAP_STEP_KB;
		descriptors &= now->descriptors > now[-1].descriptors;
	}
	result__note(
		result,
		"after the first quarter the recorder had %lu KB and %u descriptors, and at the end %lu KB and %u",
		first->resident_kb, first->descriptors, last->resident_kb, last->descriptors);
	if (memory) {
		struct finding *finding =
			result__find(result, KIND_MEMORY_LEAK,
				     "the recorder grew in every quarter, from %lu KB to %lu KB",
				     first->resident_kb, last->resident_kb);

		facts__number(&finding->facts, FACT_KB_PER_EPOCH,
			      (last->resident_kb - first->resident_kb) * SOAK_QUARTERS /
				      (SOAK_QUARTERS - 1) / MAX(evidence->earlier.epochs, 1));
	}
	if (descriptors)
		result__find(result, KIND_FD_LEAK,
			     "the recorder's descriptors rose in every quarter, from %u to %u",
			     first->descriptors, last->descriptors);
}

static void check_allowance(const struct kernel *kernel, struct result *result)
{
	struct finding *finding;

	if (!kernel->failed_mapping)
		return;
	finding = result__find(
		result, KIND_MEMORY_LEAK,
		"the kernel leaks a user's allowance of locked memory: with nothing else mapped, it refused ring %lu of %lu, each of which was mapped twice and unmapped",
		kernel->failed_mapping, kernel->mappings);
	facts__text(&finding->facts, FACT_OF, "locked-memory");
}

void leaks__check(const struct evidence *evidence, struct result *result)
{
	check_descriptors(evidence, result);
	check_memory(evidence, result);
	check_quarters(evidence, result);
	check_allowance(&evidence->kernel, result);
}
