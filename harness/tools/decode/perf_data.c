// SPDX-License-Identifier: GPL-2.0-only
#include "tools/decode/perf_data.h"

#include <time.h>

#include "run/machine/events.h"

#define CALL_ARGUMENTS (STAMP_WORDS - 1)
/* After these, the last of each run of like samples stands for it, which is many times faster. */
#define SAMPLES_ONE_BY_ONE 50000
#define MOST_ALIKE 64u

struct reading {
	const struct decoding *decoding;
	struct summary *summary;
	struct perfdata *reader;
	struct judge *judge; /* NULL if a copy is judged in its place */
	const struct carrier *carrier;
	struct source source;
	bool described;
	const struct perfdata_event *stamped;
	struct perfdata_field fields[2];
	struct perfdata_field common_type; /* the same in every tracepoint */
	u32 plain_raw_size;		   /* if not 0, raw data this long can take the short way */
	/* Kept from one to the next, for clearing it costs as much as filling it. */
	struct record sample;
};

static bool is_software(const struct perfdata_event *event, u64 config)
{
	return event->attr.type == PERF_TYPE_SOFTWARE && event->attr.config == config;
}

static bool carries_stamps(struct reading *reading, const struct perfdata_event *event)
{
	const struct carrier *carrier = reading->carrier;

	if (!carrier)
		return false;
	if (!carrier__is_tracepoint(carrier))
		return is_software(event, PERF_COUNT_SW_PAGE_FAULTS);
	if (!streq(event->name, carrier->event))
		return false;
	for (size_t i = 0; i < carrier__fields(carrier); i++) {
		if (!perfdata__field(reading->reader, event, carrier->fields[i].name,
				     &reading->fields[i]))
			return false;
	}
	return perfdata__field(reading->reader, event, "common_type", &reading->common_type);
}

/* A system call's tracepoint, as every 64-bit kernel of our byte order lays it out. */
static u32 find_plain_raw_size(const struct reading *reading)
{
	const struct perfdata_field *args = &reading->fields[0], *id = &reading->fields[1];
	const struct perfdata_field *type = &reading->common_type;

	if (reading->carrier->fields[0].words != CALL_ARGUMENTS || args->swapped ||
	    args->elements < CALL_ARGUMENTS || args->element_size != sizeof(u64) ||
	    id->element_size != sizeof(u64) || type->element_size != sizeof(u16))
		return 0;
	return MAX(args->offset + CALL_ARGUMENTS * 8, MAX(id->offset + 8, type->offset + 2));
}

static void describe_stamped(struct reading *reading, const struct perf_event_attr *attr)
{
	struct source *source = &reading->source;

	reading->plain_raw_size = find_plain_raw_size(reading);
	source->backward = attr->write_backward;
	source->not_inherited = !attr->inherit;
	source->shared_clock = attr->use_clockid && attr->clockid != CLOCK_REALTIME;
	source->stamped_event_tracks = attr->comm || attr->mmap || attr->task;
	source->lost_totals |= attr->read_format & PERF_FORMAT_LOST && !source->cut_short;
	/* A software event that is asked for its period gives a sample every time. */
	source->period =
		attr->freq || attr->sample_type & PERF_SAMPLE_PERIOD ? 1 : attr->sample_period;
	reading->summary->has_stamped_event = true;

	reading->summary->attr = *attr;
}

/* In a pipe, the events are known only once the kernel's records begin. */
static void describe(struct reading *reading)
{
	const struct perfdata_event *event;

	for (unsigned int i = 0; (event = perfdata__event(reading->reader, i)); i++) {
		if (!reading->stamped && carries_stamps(reading, event)) {
			reading->stamped = event;
			describe_stamped(reading, &event->attr);
		} else if (!is_software(event, PERF_COUNT_SW_DUMMY) &&
			   !streq(event->name, SILENT_TRACEPOINT) &&
			   !is_software(event, PERF_COUNT_SW_ALIGNMENT_FAULTS)) {
			reading->source.other_events = true;
		}
		reading->source.other_events |= event->attr.context_switch;
		reading->source.uses_pmu |= event->attr.type == PERF_TYPE_HARDWARE;
		reading->source.defers_callchains |= event->defers_callchains;
		reading->summary->reads_counts |= !!(event->attr.sample_type & PERF_SAMPLE_READ);
		reading->summary->untimed |= !is_software(event, PERF_COUNT_SW_DUMMY) &&
					     !(event->attr.sample_type & PERF_SAMPLE_TIME);
	}
	reading->described = true;

	if (reading->judge)
		judge__source(reading->judge, &reading->source);
}

static void translate_origin(const struct perfdata_record *from, struct record *to)
{
	to->kind = RECORD_OTHER;
	to->pid = from->pid;
	to->tid = from->tid;
	to->cpu = to->ring = from->fields & PERF_SAMPLE_CPU ? (int)MIN(from->cpu, INT_MAX) : -1;
	to->size = from->size;
	to->time = from->time;
	to->place = from->offset;
}

static bool is_mislabelled(const struct reading *reading, const struct perfdata_record *sample)
{
	u64 type;

	return is_software(sample->event, PERF_COUNT_SW_DUMMY) ||
	       (sample->event->attr.type == PERF_TYPE_TRACEPOINT &&
		perfdata__field_value(sample, &reading->common_type, 0, &type) &&
		type != sample->event->attr.config);
}

static bool is_plain(const struct reading *reading, const struct perfdata_record *sample)
{
	return reading->plain_raw_size && sample->raw_size >= reading->plain_raw_size;
}

static bool is_stamped_type(const struct reading *reading, const u8 *plain_raw)
{
	return load16(plain_raw + reading->common_type.offset, false) ==
	       reading->stamped->attr.config;
}

/* Both are false if the sample's content is not that of the stamped event. */
static inline bool take_plain_words(const struct reading *reading, const u8 *raw, u64 *words)
{
	memcpy(words, raw + reading->fields[0].offset, CALL_ARGUMENTS * sizeof(u64));
	words[CALL_ARGUMENTS] = load64(raw + reading->fields[1].offset, false);
	return is_stamped_type(reading, raw);
}

static bool take_words(const struct reading *reading, const struct perfdata_record *sample,
		       u64 *words)
{
	const struct carrier *carrier = reading->carrier;

	if (is_plain(reading, sample))
		return take_plain_words(reading, sample->raw, words);
	memset(words, 0, STAMP_WORDS * sizeof(u64));
	if (!carrier__is_tracepoint(carrier)) {
		words[0] = sample->addr;
		return true;
	}
	for (size_t i = 0; i < carrier__fields(carrier); words += carrier->fields[i++].words) {
		if (!perfdata__field_values(sample, &reading->fields[i], carrier->fields[i].words,
					    words))
			return false;
	}
	return !is_mislabelled(reading, sample);
}

static u32 count_firing(const struct perfdata_record *sample)
{
	u32 members = 0;

	for (u32 i = 1; i < sample->nr_counts; i++)
		members += sample->counts[i].value > 0;
	return members;
}

static void translate_sample(struct reading *reading, const struct perfdata_record *from,
			     struct record *to)
{
	struct summary *summary = reading->summary;

	translate_origin(from, to);
	summary->digest += sample__digest(from->tid, from->time);
	if (from->event != reading->stamped) {
		to->mislabelled = is_mislabelled(reading, from);
		to->bad_weight = false;
		return;
	}
	to->kind = RECORD_SAMPLE;
	to->mislabelled = !take_words(reading, from, to->words);
	to->bad_weight =
		from->fields & PERF_SAMPLE_PERIOD && from->period != 1 && !summary->attr.freq;
	summary->stamped_samples++;
	if (from->nr_counts) {
		summary->with_group += from->nr_counts > 1;
		summary->firing_members = MAX(summary->firing_members, count_firing(from));
	}
}

static void translate_loss(struct reading *reading, const struct perfdata_record *from,
			   struct record *to)
{
	reading->summary->loss_reports = add_capped(reading->summary->loss_reports, from->lost);
	to->count = from->lost;
	to->writer = from->lost_id;
	to->of_stamped_event = from->event == reading->stamped;
	if (from->loss == PERFDATA_LOSS_RING)
		to->kind = RECORD_LOST;
	else if (from->loss == PERFDATA_LOSS_TOTAL)
		to->kind = RECORD_LOST_TOTAL;
	else if (from->loss == PERFDATA_LOSS_HARDWARE && to->of_stamped_event)
		to->kind = RECORD_LOST_FURTHER;
}

static void translate_task(const struct perfdata_record *from, struct record *to)
{
	to->kind = from->type == PERF_RECORD_FORK ? RECORD_FORK :
		   from->type == PERF_RECORD_COMM ? RECORD_COMM :
						    RECORD_MMAP;
	to->pid = from->task_pid;
	to->tid = from->task_tid;
	to->parent_pid = from->parent_pid;
}

/* Offers the oracle so many of the samples that follow, and returns how many it took. */
static size_t pass_on_alike(struct reading *reading, const struct perfdata_record *last,
			    const struct instance *listener, size_t most)
{
	struct summary *summary = reading->summary;
	u64 times[MOST_ALIKE];
	size_t alike = perfdata__peek_alike(reading->reader, times, most), count;
	const u8 *raw = (const u8 *)last->raw + last->size;
	struct like_samples samples = { 0, last->size, times };

	if (!alike)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(samples.fields); i++)
		samples.fields[i] = raw + reading->fields[i].offset;
	while (samples.count < alike && is_stamped_type(reading, raw + samples.count * last->size))
		samples.count++;
	count = listener->oracle->feed_alike(listener->state, &samples);
	for (size_t i = 0; i < count; i++)
		summary->digest += sample__digest(last->tid, times[i]);
	summary->records[PERF_RECORD_SAMPLE] += count;
	summary->stamped_samples += count;
	summary->sample_bytes += last->compressed ? 0 : count * last->size;
	perfdata__skip(reading->reader, count);
	return count;
}

static void pass_on_sample(struct reading *reading, const struct perfdata_record *from)
{
	const struct judge *judge = reading->judge;

	translate_sample(reading, from, &reading->sample);
	if (!judge)
		return;
	judge__feed(judge, &reading->sample);
	if (judge->fed_raw.len || judge->fed.len != 1 || !judge->fed.at->oracle->feed_alike ||
	    from->event != reading->stamped || !is_plain(reading, from))
		return;
	/* Few at first, since it may take none. */
	for (size_t most = 1; pass_on_alike(reading, from, judge->fed.at, most) == most;)
		most = MIN(2 * most, MOST_ALIKE);
}

static void pass_on_other(struct reading *reading, const struct perfdata_record *from)
{
	struct record to = {};

	translate_origin(from, &to);
	if (from->loss)
		translate_loss(reading, from, &to);
	else if (from->type == PERFDATA_FINISHED_ROUND)
		to.kind = RECORD_ROUND;
	else if (from->type == PERF_RECORD_FORK || from->type == PERF_RECORD_COMM ||
		 from->type == PERF_RECORD_MMAP || from->type == PERF_RECORD_MMAP2)
		translate_task(from, &to);
	if (reading->judge)
		judge__feed(reading->judge, &to);
}

static void read_all(struct reading *reading)
{
	struct summary *summary = reading->summary;
	unsigned int part = 0;
	u64 block = 0;

	for (const struct perfdata_record *record; (record = perfdata__next(reading->reader));) {
		bool packed =
			record->type == PERFDATA_COMPRESSED || record->type == PERFDATA_COMPRESSED2;

		summary->records[MIN(record->type, COUNTED_TYPES - 1)]++;
		summary->compressed |= packed;
		if (record->part != part)
			summary->last_block = MAX(summary->last_block, block);
		block = packed ? record->size : record->part == part ? block : 0;
		part = record->part;
		decoding__feed_raw(reading->decoding, record);
		if (!record->compressed && (packed || record->type == PERF_RECORD_SAMPLE))
			summary->sample_bytes += record->size;
		if (!reading->described && record->type < PERFDATA_FIRST_OF_PERF)
			describe(reading);
		if (record->type == PERF_RECORD_SAMPLE)
			pass_on_sample(reading, record);
		else if (reading->described)
			pass_on_other(reading, record);
	}
	if (!reading->described)
		describe(reading);
	summary->last_block = MAX(summary->last_block, block);
	summary->directory |= streq(perfdata__form(reading->reader), "directory");
	summary->pipe |= streq(perfdata__form(reading->reader), "pipe");
}

void perf_data__decode(const struct decoding *decoding)
{
	struct perfdata *reader = decoding->reader;
	struct reading reading = { decoding,
				   decoding->summary,
				   reader,
				   decoding->source.superseded ? NULL : decoding->judge,
				   decoding->evidence->carrier,
				   decoding->source };

	perfdata__want_features(reader, &decoding->summary->features);
	read_all(&reading);
	if (perfdata__error(reader))
		decoding__refuse(decoding, perfdata__error(reader), perfdata__damage(reader));
}

static void read_path(struct decoding *decoding)
{
	decoding->reader = perfdata__open(decoding->path);
	decoding->summary->is_perf_data = true;
	if (decoding->reader)
		perf_data__decode(decoding);
	else
		decoding__refuse(decoding, strerror(errno), DAMAGE_OTHER);
}

static const struct decoder perf_data = { FORMAT_PERF_DATA, read_path };
REGISTER(decoder, perf_data);

u64 perf_data__count(struct summary *summary, struct perfdata *reader, struct advice *advice)
{
	u64 lost[PERFDATA_LOSS_FILTERED + 1] = {};

	perfdata__want_features(reader, &summary->features);
	for (const struct perfdata_record *record; (record = perfdata__next(reader));) {
		u64 count =
			1 +
			(advice->samples < SAMPLES_ONE_BY_ONE ? 0 : perfdata__skip_repeats(reader));

		summary->records[MIN(record->type, COUNTED_TYPES - 1)] += count;
		advice__take(advice, record, count);
		if (record->loss)
			lost[record->loss] = add_capped(lost[record->loss], record->lost);
	}
	places__take_ids(&advice->places, &summary->features);
	/* Totals repeat what LOST records announce; either may be the only one that is there. */
	return add_capped(MAX(lost[PERFDATA_LOSS_RING], lost[PERFDATA_LOSS_TOTAL]),
			  lost[PERFDATA_LOSS_HARDWARE]);
}
