// SPDX-License-Identifier: GPL-2.0-only
/* Finds nothing: it gives the facts of the output as a whole, from which known bugs compute their
 * bounds. */
#include "oracles/stamps/checker.h"

/* What the kernel lets a user lock for each CPU, which a recorder that is given no size takes. */
#define USUAL_RING_BYTES (512u << 10)

struct tally {
	u64 files, unread, writers, samples, lost;
	bool perf_data, described, unsupported, inherited_group;
};

static struct tally count_files(const struct accounting *accounting)
{
	const struct evidence *evidence = accounting->evidence;
	struct tally tally = { .described = true };

	for (size_t i = 0; i < evidence->source.len; i++) {
		const struct summary *held = &accounting->summaries[i];

		if (evidence->source.at[i].superseded || !evidence->source.at[i].path)
			continue;
		tally.files++;
		tally.unread += held->unreadable;
		tally.writers += held->directory ? evidence->terms.rings : 1;
		tally.samples += held->records[PERF_RECORD_SAMPLE];
		tally.lost = add_capped(tally.lost, held->loss_reports);
		tally.perf_data |= held->is_perf_data;
		tally.described &= held->has_stamped_event;
		tally.unsupported |= held->unsupported;
		tally.inherited_group |=
			held->attr.inherit && held->attr.read_format & PERF_FORMAT_GROUP;
	}
	return tally;
}

/* The most events that a phase had. */
static u64 burst_events(const struct accounting *accounting)
{
	u64 largest = 0;

	for (size_t i = 0; i < accounting->evidence->window.len; i++) {
		if (accounting__span(accounting, i, 0)->demand != DEMAND_CLOSING)
			largest = MAX(largest, accounting__window_events(accounting, i));
	}
	return largest;
}

/* The smallest that was seen. If none was, the smallest that the command line allows. */
static u64 sample_bytes(const struct accounting *accounting)
{
	const struct evidence *evidence = accounting->evidence;

	if (accounting->sample_size)
		return accounting->sample_size;
	return evidence->carrier->sample_bytes +
	       (evidence->promises.stack ? evidence->promises.stack_bytes : 0);
}

/* The most that one file of a series stands for, recorded or counted as lost in it. */
static u64 file_events(const struct accounting *accounting, u64 ring_events, u64 sample_size)
{
	const struct evidence *evidence = accounting->evidence;
	u64 phase = 0, largest = 0;

	for (size_t i = 0; i < evidence->window.len; i++) {
		/* Closing stamps go with the phase before them. */
		if (accounting__span(accounting, i, 0)->demand != DEMAND_CLOSING)
			phase = 0;
		phase += accounting__window_events(accounting, i);
		largest = MAX(largest, phase);
	}
	/* The size that it is switched at, and the pass over the rings that reaches it. Compressed,
	 * there is no telling. */
	if (evidence->promises.file_bytes && !evidence->promises.compression)
		return evidence->promises.file_bytes / sample_size +
		       MIN(ring_events * evidence->terms.rings, largest) +
		       (accounting->has_totals ? 0 : largest);
	if (evidence->terms.unpaced)
		return ledger__total(evidence->ledger);
	/* On a signal, which comes after each phase. The kernel announces loss with the next
	 * record, so without totals a file can hold the only word of what the phase before it lost.
	 */
	if (!accounting->has_totals && (evidence->terms.must_overflow || largest > ring_events))
		return 2 * largest;
	return largest;
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	/* Whether closing stamps are owed is for the files to say, so they are left out. */
	const struct accounting before_any_file = { accounting->ledger, evidence,
						    accounting->spans };
	u64 owed = evidence->terms.overwrite ?
			   0 :
			   accounting__emitted(&before_any_file, DEMAND_REQUIRED);
	u64 size = sample_bytes(accounting);
	u64 ring_events =
		(evidence->terms.ring_bytes ? evidence->terms.ring_bytes : USUAL_RING_BYTES) / size;
	u64 unaccounted = excess(
		owed / MAX(accounting->source.period, 1),
		add_capped(accounting->recorded, excess(accounting__reported_lost(accounting),
							accounting->earlier.reported)));
	struct facts *facts = &result->facts;
	struct tally tally;

	if (!accounting->summaries)
		return;
	tally = count_files(accounting);
	facts__number(facts, FACT_RING_EVENTS, ring_events);
	facts__number(facts, FACT_BURST_EVENTS, burst_events(accounting));
	if (evidence->terms.flush_bytes)
		facts__number(facts, FACT_FLUSH_EVENTS, evidence->terms.flush_bytes / size);
	facts__number(facts, FACT_RECORDED, accounting->recorded);
	facts__number(facts, FACT_UNACCOUNTED, unaccounted);
	/* Less one event for each writer, which can straddle any limit in bytes. */
	facts__number(facts, FACT_UNACCOUNTED_BYTES, excess(unaccounted, tally.writers) * size);
	for (size_t i = 0; i < evidence->source.len; i++) {
		if (accounting->summaries[i].firing_members)
			facts__number(facts, FACT_FIRING_MEMBERS,
				      accounting->summaries[i].firing_members);
	}
	if (tally.unsupported)
		facts__flag(facts, FACT_SHOWN_UNSUPPORTED, true);
	/* No task is born without a side-band record. */
	if (tally.inherited_group && evidence->witness.sideband)
		facts__flag(facts, FACT_GROUP_HAS_CHILDREN, true);
	if (!tally.perf_data)
		return;
	/* A later file can replace a finished one of the same name. */
	facts__flag(facts, FACT_FILES_OVERWRITTEN, evidence->messages.files_finished > tally.files);
	facts__number(facts, FACT_FILES, tally.files);
	facts__number(facts, FACT_FILES_LOST,
		      excess(evidence->messages.files_finished, tally.files));
	facts__number(facts, FACT_NAMES_REPEATED, evidence->messages.names_repeated);
	facts__number(facts, FACT_FILES_UNREAD,
		      tally.unread + excess(evidence->messages.files_finished, tally.files));
	facts__number(facts, FACT_FILE_EVENTS, file_events(accounting, ring_events, size));
	facts__number(facts, FACT_WRITERS, tally.writers);
	facts__flag(facts, FACT_EVENT_DESCRIBED, tally.described);
	/* Without its formats a file has no stamps, but its samples can still be counted. */
	facts__flag(facts, FACT_SAMPLES_FALL_SHORT,
		    !evidence->terms.period && add_capped(tally.samples, tally.lost) < owed);
}

static const struct checker files = { .finish = finish };
REGISTER(checker, files);
