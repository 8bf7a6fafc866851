// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/matching.h"

#include "oracles/tap/hash_window.h"
#include "oracles/tap/repeats.h"
#include "oracles/tap/ring_copy.h"

/* Of all rings together. A sound recorder needs none; this many tell what a broken one did. */
#define WINDOW_RECORDS (1u << 18)
#define LEAST_WINDOW 16

struct entry {
	u64 place, offset;
	u32 type;
	u16 size;
	bool matched;
};

/* One ring. Its entries are known by their numbers in the window. */
struct lane {
	size_t index;
	const struct ring_survey *survey;
	struct ring_copy ahead, behind; /* to fill the window from, and to compare with */
	struct hash_window window;
	struct entry *entries;
	u64 oldest; /* that has not been settled */
	u64 next;   /* after the latest that has been matched */
	u64 time;   /* of that one */
	u64 passed; /* what "next" was before the first record of that time */
	bool exhausted;
};

struct comparing {
	struct matching *result;
	const struct evidence *evidence;
	VEC(struct lane) lanes;
	struct lane *current;
	struct repeats repeats;

	bool timed; /* every record is */
	const struct source *source;
};

static const char *type_name(u32 type)
{
	return perfdata__type_name(type) ?: "unknown";
}

/* True for the first, which the caller then describes. */
static bool add_to(struct lot *lot, u16 size, u64 hash)
{
	lot->bytes += size;
	lot->sum += hash;
	return !lot->records++;
}

static void add_recorded(struct comparing *comparing, struct lot *lot,
			 const struct perfdata_record *record, u64 hash)
{
	if (add_to(lot, record->size, hash))
		snprintf(lot->first, sizeof(lot->first), "a %s record in %.100s, at %lu",
			 type_name(record->type), comparing->source->name, record->offset);
}

static struct entry *entry_at(struct lane *lane, u64 number)
{
	return &lane->entries[hash_window__slot(&lane->window, number)];
}

/* Without times, a record that was not due could be taken for an equal one that was. */
static void fill(struct comparing *comparing, struct lane *lane)
{
	struct ring_copy *copy = &lane->ahead;

	while (!lane->exhausted && lane->window.count - lane->oldest < lane->window.size) {
		enum ring_item item = ring_copy__next(copy);

		lane->exhausted = !item || (item == RING_RECORD && !comparing->timed &&
					    copy->place >= lane->survey->due);
		if (item == RING_RECORD && !lane->exhausted)
			*entry_at(lane,
				  hash_window__add(&lane->window,
						   record__hash(copy->bytes, copy->header.size))) =
				(struct entry){ copy->place, copy->offset, copy->header.type,
						copy->header.size };
	}
}

/* Takes the oldest out of the window, and into that lot if it was due and never came. */
static void settle_oldest(struct comparing *comparing, struct lane *lane, struct lot *lot)
{
	const struct entry *entry = entry_at(lane, lane->oldest);
	u64 hash = lane->window.hashes[hash_window__slot(&lane->window, lane->oldest)];

	if (!entry->matched && entry->place < lane->survey->due) {
		if (add_to(lot, entry->size, hash))
			snprintf(lot->first, sizeof(lot->first), "a %s record at %lu in %s",
				 type_name(entry->type), entry->place,
				 ring_survey__name(comparing->evidence, lane->index));
		if (lot == &comparing->result->missing && lane->oldest < lane->next)
			comparing->result->only_the_end = false;
	}
	lane->oldest++;
	lane->next = MAX(lane->next, lane->oldest);
	fill(comparing, lane);
}

static void settle_until(struct comparing *comparing, struct lane *lane, u64 place, struct lot *lot)
{
	while (lane->oldest < lane->window.count && entry_at(lane, lane->oldest)->place < place)
		settle_oldest(comparing, lane, lot);
}

static void open_lanes(struct comparing *comparing)
{
	u64 size = WINDOW_RECORDS;

	while (size > LEAST_WINDOW && size * comparing->lanes.len > WINDOW_RECORDS)
		size /= 2;
	vec_for_each(lane, &comparing->lanes) {
		u64 own = size;

		while (own > LEAST_WINDOW && own / 4 > lane->survey->records)
			own /= 2;
		hash_window__open(&lane->window, own);
		lane->entries = xcalloc(own, sizeof(*lane->entries));
		ring_copy__open(&lane->ahead, comparing->evidence->dir, lane->index);
		ring_copy__open(&lane->behind, comparing->evidence->dir, lane->index);
		fill(comparing, lane);
	}
}

static bool is_equal(struct lane *lane, u64 number, const struct perfdata_record *record, u64 hash)
{
	const struct entry *entry = entry_at(lane, number);
	const u8 *bytes;

	if (number < lane->oldest || !hash_window__is(&lane->window, number, hash) ||
	    entry->matched || entry->size != record->size)
		return false;
	bytes = ring_copy__at(&lane->behind, entry->offset, entry->size);
	return bytes && !memcmp(bytes, record->bytes, entry->size);
}

static u64 search(struct lane *lane, const struct perfdata_record *record, u64 hash)
{
	u64 number = hash_window__find(&lane->window, hash, NOT_FOUND);

	/* Past a few, equal records are left to the sums. */
	for (int tries = 0; tries < LEAST_WINDOW && number != NOT_FOUND; tries++) {
		if (is_equal(lane, number, record, hash))
			return number;
		number = hash_window__find(&lane->window, hash, number);
	}
	return NOT_FOUND;
}

static struct lane *find(struct comparing *comparing, const struct perfdata_record *record,
			 u64 hash, u64 *number)
{
	struct lane *current = comparing->current;

	if (current && is_equal(current, *number = current->next, record, hash))
		return current;
	vec_for_each(lane, &comparing->lanes) {
		if (is_equal(lane, *number = lane->next, record, hash))
			return lane;
	}
	vec_for_each(lane, &comparing->lanes) {
		/* One from a gap can have been taken for an equal one further on. */
		if (is_equal(lane, *number = lane->oldest, record, hash))
			return lane;
		*number = search(lane, record, hash);
		if (*number != NOT_FOUND)
			return lane;
	}
	return NULL;
}

static void take(struct comparing *comparing, struct lane *lane, u64 number,
		 const struct perfdata_record *record, u64 hash)
{
	struct matching *result = comparing->result;

	entry_at(lane, number)->matched = true;
	add_to(&result->matched, record->size, hash);
	/*
	 * Of two equal records, either may have been taken for the other. What lies between them
	 * then seems overtaken, but its time is no earlier than theirs.
	 */
	if (number < lane->next && comparing->timed && record->time < lane->time &&
	    !repeats__has_seen(&comparing->repeats, hash))
		add_recorded(comparing, &result->misordered, record, hash);
	/* For the same cause, what was overtaken is given up only once a later time has come. */
	if (number >= lane->next && (!comparing->timed || record->time != lane->time))
		lane->passed = lane->next;
	if (number >= lane->next) {
		lane->next = number + 1;
		lane->time = record->time;
	}
	comparing->current = lane;
	while (lane->oldest < lane->next &&
	       (entry_at(lane, lane->oldest)->matched ||
		excess(lane->passed, lane->oldest) > lane->window.size / 2))
		settle_oldest(comparing, lane, &result->missing);
}

/* perf describes what was there before it began, and marks that by a sample id of zeros. */
static bool is_made_up(const struct comparing *comparing, const struct perfdata_record *record)
{
	switch (record->type) {
	case PERF_RECORD_SAMPLE:
		return comparing->evidence->terms.makes_up_samples && record->event &&
		       record->event->attr.type == PERF_TYPE_SOFTWARE &&
		       record->event->attr.config == PERF_COUNT_SW_BPF_OUTPUT;
	case PERF_RECORD_LOST_SAMPLES:
		return record->loss != PERFDATA_LOSS_HARDWARE;
	case PERF_RECORD_COMM:
	case PERF_RECORD_FORK:
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
	case PERF_RECORD_NAMESPACES:
	case PERF_RECORD_CGROUP:
	case PERF_RECORD_KSYMBOL:
	case PERF_RECORD_BPF_EVENT:
		return !record->time && !record->pid && !record->tid;
	default:
		return false;
	}
}

/* Adds how it differs from the likeliest of the records that the rings have come to. */
static void describe_stray(struct comparing *comparing, const struct perfdata_record *record)
{
	char *text = comparing->result->strays.first;
	size_t length = strlen(text), fewest = record->size / 4;

	vec_for_each(lane, &comparing->lanes) {
		const struct entry *entry = entry_at(lane, lane->next);
		const u8 *theirs = record->bytes, *ours;
		size_t differing = 0, first = 0;

		if (lane->next >= lane->window.count || entry->size != record->size)
			continue;
		ours = ring_copy__at(&lane->behind, entry->offset, entry->size);
		for (size_t at = entry->size & ~7u; ours && at;) {
			at -= sizeof(u64);
			if (load64(ours + at, false) == load64(theirs + at, false))
				continue;
			first = at;
			differing += sizeof(u64);
		}
		if (!differing || differing > MAX(fewest, sizeof(u64)))
			continue;
		fewest = differing;
		snprintf(text + length, sizeof(comparing->result->strays.first) - length,
			 ", which has %#lx at its byte %zu, where %s has %#lx",
			 load64(theirs + first, false), first,
			 ring_survey__name(comparing->evidence, lane->index),
			 load64(ours + first, false));
	}
}

static void see_kernels(struct comparing *comparing, const struct perfdata_record *record)
{
	struct matching *result = comparing->result;
	u64 hash = record__hash(record->bytes, record->size), number;
	struct lane *lane = find(comparing, record, hash, &number);

	if (record->loss == PERFDATA_LOSS_TOTAL)
		result->total_lost = add_capped(result->total_lost, record->lost);
	if (lane) {
		take(comparing, lane, number, record, hash);
	} else if (is_made_up(comparing, record)) {
		add_to(&result->made_up, record->size, hash);
		return;
	} else if (repeats__take(&comparing->repeats, hash, !record->compressed && !record->part)) {
		add_recorded(comparing, &result->repeated, record, hash);
		return;
	} else {
		add_recorded(comparing, &result->strays, record, hash);
		if (result->strays.records == 1)
			describe_stray(comparing, record);
	}
	repeats__add(&comparing->repeats, hash, lane ? (int)lane->index : -1);
	if (record->loss == PERFDATA_LOSS_RING)
		result->ring_lost = add_capped(result->ring_lost, record->lost);
}

/* What the recorder took from the rings while it wrote that file cannot be looked for. */
static void pass_over(struct comparing *comparing, size_t file)
{
	struct lot *unread = &comparing->result->unread;
	u64 before = unread->records;

	vec_for_each(lane, &comparing->lanes) {
		const struct ring_survey *survey = lane->survey;

		settle_until(comparing, lane,
			     file + 1 < survey->file_starts.len ? survey->file_starts.at[file + 1] :
								  UINT64_MAX,
			     unread);
	}
	comparing->result->unread_records[file] = unread->records - before;
}

void matching__begin(struct matching *matching, const struct evidence *evidence,
		     const struct ring_survey *surveys)
{
	struct comparing *comparing = xcalloc(1, sizeof(*comparing));
	u64 bytes = 0;

	*comparing = (struct comparing){ matching, evidence,
					 .timed = evidence__one(evidence, tapping)->timed };
	*matching = (struct matching){ comparing, xcalloc(evidence->source.len + 1, sizeof(u64)),
				       .only_the_end = true, .writers = 1 };
	for (size_t i = 0; i < evidence__all(evidence, ring)->len; i++) {
		if (!surveys[i].judged)
			continue;
		*vec_push(&comparing->lanes) = (struct lane){ i, &surveys[i] };
		bytes += surveys[i].ring->head;
	}
	repeats__open(&comparing->repeats, bytes);
	open_lanes(comparing);
}

void matching__take(struct matching *matching, const struct decoding *file,
		    const struct perfdata_record *record)
{
	matching->comparing->source = &file->source;
	matching->writers = MAX(matching->writers, record->part);
	if (record->type < PERFDATA_FIRST_OF_PERF)
		see_kernels(matching->comparing, record);
	else if (record->type == PERFDATA_FINISHED_ROUND)
		matching->comparing->repeats.round++;
}

void matching__end_file(struct matching *matching, const struct decoding *file)
{
	matching->compressed |= file->summary->compressed;
	if (!file->path || file->summary->unreadable)
		pass_over(matching->comparing, file->index);
}

void matching__complete(struct matching *matching)
{
	struct comparing *comparing = matching->comparing;

	vec_for_each(lane, &comparing->lanes) {
		settle_until(comparing, lane, UINT64_MAX, &matching->missing);
		ring_copy__close(&lane->ahead);
		ring_copy__close(&lane->behind);
		hash_window__close(&lane->window);
		free(lane->entries);
	}
	matching->reread = repeats__close(&comparing->repeats);
	free(comparing->lanes.at);
	free(comparing);
}
