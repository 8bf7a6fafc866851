// SPDX-License-Identifier: GPL-2.0-only
/* Other readers of a recording must agree with ours. Of a damaged one, they may only not crash. */
#include <sys/wait.h>

#include "base/proc/child.h"
#include "formats/perfdata/perfdata.h"
#include "oracles/stamps/checker.h"

struct comparison {
	const struct reader *theirs;
	const struct summary *ours;
	struct result *result;
};

static struct finding *accuse(const struct comparison *comparison, enum kind kind, const char *what)
{
	struct finding *finding =
		result__find(comparison->result, kind, "%s %s", comparison->theirs->program, what);

	facts__text(&finding->facts, FACT_READER, comparison->theirs->name);
	facts__number(&finding->facts, FACT_READER_SHOWED, comparison->theirs->count);
	facts__flag(&finding->facts, FACT_READER_UNGROUPS, comparison->theirs->ungroups);
	facts__flag(&finding->facts, FACT_PIPE, comparison->ours->pipe);
	facts__flag(&finding->facts, FACT_FILE_IS_DAMAGED, comparison->ours->unreadable);
	return finding;
}

static bool ended_cleanly(const struct comparison *comparison)
{
	const struct reader *theirs = comparison->theirs;
	char *ending __free = child__describe(theirs->status);
	char *what __free = xasprintf("ended with %s on the recording%s%s", ending,
				      theirs->complaint ? ": " : "",
				      theirs->complaint ? theirs->complaint : "");

	if (theirs->hung)
		accuse(comparison, KIND_HANG, "did not finish reading the recording");
	else if (WIFSIGNALED(theirs->status))
		accuse(comparison, KIND_CRASH, what);
	else if ((theirs->status || theirs->complaint) && !comparison->ours->unreadable)
		facts__text(&accuse(comparison, KIND_PARSE_ERROR, what)->facts, FACT_SAID,
			    theirs->complaint ? theirs->complaint : "nothing");
	else
		return !comparison->ours->unreadable;
	return false;
}

static void compare_samples(const struct comparison *comparison)
{
	const struct reader *theirs = comparison->theirs;
	u64 ours = comparison->ours->records[PERF_RECORD_SAMPLE];
	char *what __free = xasprintf("sees %" PRIu64 " samples in a recording of %" PRIu64,
				      theirs->count, ours);

	if (theirs->count != ours)
		facts__number(&accuse(comparison, KIND_PARSE_ERROR, what)->facts, FACT_SEES,
			      theirs->count);
	else if (theirs->shows == SHOWS_DIGEST && theirs->digest != comparison->ours->digest)
		accuse(comparison, KIND_PARSE_ERROR,
		       "shows threads or times that the recording does not hold");
}

static void compare_count(const struct comparison *comparison, u64 counted)
{
	char *what __free = xasprintf("shows %" PRIu64 " events, where %" PRIu64 " were counted",
				      comparison->theirs->count, counted);

	if (comparison->theirs->count != counted)
		facts__number(&accuse(comparison, KIND_PARSE_ERROR, what)->facts, FACT_SEES,
			      comparison->theirs->count);
}

static void compare_exits(const struct comparison *comparison, const struct evidence *evidence)
{
	u64 shown = comparison->theirs->count, emitted = ledger__total(evidence->ledger);
	char *what __free = xasprintf("shows %" PRIu64 " port exits of %" PRIu64, shown, emitted);

	if (shown > emitted)
		accuse(comparison, KIND_DUPLICATE, what);
	/* Each stream's last exit has no entry after it, and so no duration. */
	else if (evidence->scenario.fits && shown + evidence->ledger->streams < emitted)
		accuse(comparison, KIND_SILENT_LOSS, what);
}

static void compare_copy(const struct comparison *comparison, const struct summary *copy,
			 const struct source *source)
{
	static const u32 kept[] = { PERF_RECORD_COMM, PERF_RECORD_FORK,	 PERF_RECORD_EXIT,
				    PERF_RECORD_MMAP, PERF_RECORD_MMAP2, PERF_RECORD_LOST };

	/* The original was then judged in its place. */
	if (copy->unreadable && source->superseded) {
		result__find_damage(comparison->result, source->name, copy,
				    comparison->theirs->source / 2 + 1);
		facts__flag(&comparison->result->findings.at[comparison->result->findings.len - 1]
				     .facts,
			    FACT_OF_THE_COPY, true);
	}
	for (size_t i = 0; !copy->unreadable && i < ARRAY_SIZE(kept); i++) {
		u64 had = comparison->ours->records[kept[i]], has = copy->records[kept[i]];
		char *what __free = xasprintf("kept %" PRIu64 " of %" PRIu64 " %s records", has,
					      had, perfdata__type_name(kept[i]));

		if (has < had)
			accuse(comparison,
			       kept[i] == PERF_RECORD_LOST ? KIND_SILENT_LOSS : KIND_SIDEBAND,
			       what);
	}
}

static void compare(const struct accounting *accounting, const struct reader *reader,
		    struct result *result)
{
	const struct comparison comparison = { reader, &accounting->summaries[reader->source],
					       result };

	if (reader->shows == SHOWS_DIGEST && comparison.ours->untimed)
		result__note(result, "%s was not compared, since samples have no time",
			     reader->program);
	else if (!ended_cleanly(&comparison) || reader->shows >= SHOWS_FRAMES)
		return;
	else if (reader->shows == SHOWS_EXITS)
		compare_exits(&comparison, accounting->evidence);
	else if (reader->shows == SHOWS_COUNT)
		compare_count(&comparison, accounting->recorded);
	else if (reader->shows != SHOWS_COPY && comparison.ours->firing_members)
		result__note(
			result,
			"%s was not compared, since it shows the members of a group as samples",
			reader->program);
	else if (reader->shows != SHOWS_COPY)
		compare_samples(&comparison);
	else if (reader->source + 1 < accounting->evidence->source.len)
		compare_copy(&comparison, comparison.ours + 1,
			     &accounting->evidence->source.at[reader->source + 1]);
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	for (size_t i = 0; accounting->summaries && i < accounting->evidence->reader.len; i++)
		compare(accounting, &accounting->evidence->reader.at[i], result);
}

static const struct checker readers = { .finish = finish };
REGISTER(checker, readers);
