// SPDX-License-Identifier: GPL-2.0-only
#include <sys/mman.h>

#include "oracles/kernel/sampler.h"

struct perf_event_attr lab__sampling(struct lab *lab)
{
	struct perf_event_attr attr = lab__counter(lab);

	attr.sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_RAW;
	attr.sample_period = 1;
	return attr;
}

struct sampler *samplers__open(struct lab *lab, struct perf_event_attr attr, u64 bytes)
{
	struct sampler *all = xcalloc(lab->streams + 1, sizeof(*all));

	for_each_stream(i, lab) {
		all[i] =
			(struct sampler){ lab, i, attr,
					  lab__open_event(lab, attr, lab->ledger->slots[i].tid, -1),
					  .first = lab__emitted(lab, i) };
		all[i].id = lab__read(lab, all[i].fd).id;
		if (bytes)
			sampler__map(&all[i], bytes);
	}
	return all;
}

void sampler__map(struct sampler *sampler, u64 bytes)
{
	u64 page = machine__get()->page_size;

	sampler->bytes = MAX(bytes, page);
	sampler->page = mmap(NULL, page + sampler->bytes,
			     PROT_READ | (sampler->attr.write_backward ? 0 : PROT_WRITE),
			     MAP_SHARED, sampler->fd, 0);
	lab__must(sampler->lab, "mmap", sampler->page == MAP_FAILED ? -1 : 0);
}

void sampler__unmap(struct sampler *sampler)
{
	lab__must(sampler->lab, "munmap",
		  munmap(sampler->page, machine__get()->page_size + sampler->bytes));
	sampler->page = NULL;
}

static void copy_out(const struct sampler *sampler, u64 place, void *to, u64 size)
{
	const u8 *data = (const u8 *)sampler->page + machine__get()->page_size;
	u64 offset = place % sampler->bytes, before_wrap = MIN(size, sampler->bytes - offset);

	memcpy(to, data + offset, before_wrap);
	memcpy((u8 *)to + before_wrap, data, size - before_wrap);
}

/* The words that the fields of a sample take, by the sizes that it states. */
static u64 stated_words(const struct sampler *sampler, const u64 *words, u64 raw, u64 count)
{
	u32 raw_bytes;
	u64 end;

	memcpy(&raw_bytes, &words[raw], sizeof(raw_bytes));
	end = raw + (sizeof(raw_bytes) + raw_bytes) / sizeof(u64);
	if (sampler->attr.sample_type & PERF_SAMPLE_STACK_USER && end < count)
		end += words[end] ? words[end] / sizeof(u64) + 2 : 1;
	return end;
}

static bool take_sample(struct sampler *sampler, const u64 *words, u64 count)
{
	const struct lab *lab = sampler->lab;
	u64 raw = sampler->attr.sample_type & PERF_SAMPLE_CPU ? 3 : 2, carried[STAMP_WORDS] = {};
	struct stretch *last =
		sampler->stamps.len ? &sampler->stamps.at[sampler->stamps.len - 1] : NULL;
	struct stamp stamp;
	u32 ids[2];

	memcpy(ids, &words[1], sizeof(ids));
	fields__take_words(&lab->fields, (const u8 *)&words[raw], carried);
	if (stated_words(sampler, words, raw, count) != count ||
	    stamp__read(lab->fields.carrier, lab->ledger, carried, &stamp) != STAMP_INTACT ||
	    stamp.stream != sampler->stream || ids[0] != lab->ledger->pid || ids[1] != stamp.tid ||
	    (last && stamp.seq + 1 < last->to))
		return false;
	if (last && stamp.seq < last->to) {
		sampler->repeats++;
		return true;
	}
	if (!last || stamp.seq > last->to)
		*(last = vec_push(&sampler->stamps)) = (struct stretch){ stamp.seq };
	last->to = stamp.seq + 1;
	sampler->samples++;
	sampler->sample_bytes = (u32)(count * sizeof(u64));
	return true;
}

/* The size of the record there, or 0 if it is none that fits into that room. */
static u64 size_at(const struct sampler *sampler, u64 place, u64 room)
{
	struct perf_event_header header;

	copy_out(sampler, place, &header, sizeof(header));
	return header.size <= room && header.size % sizeof(u64) == 0 ? header.size : 0;
}

static void take(struct sampler *sampler, u64 place, u64 size)
{
	static union {
		struct perf_event_header header;
		u64 words[UINT16_MAX / sizeof(u64)];
	} record;
	bool intact = true;

	copy_out(sampler, place, &record, size);
	if (record.header.type == PERF_RECORD_LOST) {
		intact = size == LOST_BYTES && record.words[1] == sampler->id;
		sampler->lost += record.words[2];
	} else if (sampler->attr.sample_type & PERF_SAMPLE_RAW) {
		intact = record.header.type == PERF_RECORD_SAMPLE &&
			 take_sample(sampler, record.words, size / sizeof(u64));
	}
	sampler->damaged += !intact;
	if (intact && sampler->see)
		sampler->see(sampler->context, &record.header, place % sampler->bytes);
}

void sampler__drain(struct sampler *sampler)
{
	u64 head = __atomic_load_n(&sampler->page->data_head, __ATOMIC_ACQUIRE);
	u64 tail = sampler->page->data_tail, size;

	for (; head - tail <= sampler->bytes && (size = size_at(sampler, tail, head - tail));
	     tail += size)
		take(sampler, tail, size);
	sampler->damaged += tail != head;
	__atomic_store_n(&sampler->page->data_tail, head, __ATOMIC_RELEASE);
}

void sampler__snapshot(struct sampler *sampler)
{
	u64 head = __atomic_load_n(&sampler->page->data_head, __ATOMIC_ACQUIRE);
	u64 end = head + MIN(-head, sampler->bytes), size;
	VEC(u64) places = {};

	for (u64 place = head; (size = size_at(sampler, place, end - place)); place += size)
		*vec_push(&places) = place;
	sampler->stamps.len = 0;
	while (places.len--)
		take(sampler, places.at[places.len],
		     size_at(sampler, places.at[places.len], UNBOUNDED));
	free(places.at);
}

u64 sampler__seen(const struct sampler *sampler, u64 from, u64 to)
{
	u64 seen = 0;

	vec_for_each(stretch, &sampler->stamps) {
		if (stretch->to > from && stretch->from < to)
			seen += MIN(stretch->to, to) - MAX(stretch->from, from);
	}
	return seen;
}

void samplers__settle(struct sampler *all)
{
	for_each_sampler(each, all)
		sampler__drain(each);
	lab__burst(all->lab, 1);
	for_each_sampler(each, all)
		sampler__drain(each);
}

void samplers__take_first(struct sampler *all)
{
	samplers__settle(all);
	for_each_sampler(each, all) {
		lab__equal(all->lab, "first", "intact samples of the first event", each->samples,
			   1);
		if (!each->samples)
			lab__close(all->lab);
	}
}

void samplers__expect(struct sampler *all, const char *name, const char *what, u64 samples)
{
	lab__burst(all->lab, QUIET_BURST);
	for_each_sampler(each, all) {
		u64 end = lab__emitted(all->lab, each->stream);

		sampler__drain(each);
		lab__equal(all->lab, name, what, sampler__seen(each, end - QUIET_BURST, end),
			   samples);
	}
}

void samplers__expect_no_repeat(struct sampler *all)
{
	for_each_sampler(each, all)
		lab__equal(all->lab, "repeats", "samples that repeat the one before", each->repeats,
			   0);
}

void samplers__expect_intact(struct sampler *all)
{
	samplers__expect_no_repeat(all);
	for_each_sampler(each, all)
		lab__equal(all->lab, "damage", "records that are damaged or out of order",
			   each->damaged, 0);
}

void samplers__balance(struct sampler *all)
{
	struct lab *lab = all->lab;

	samplers__settle(all);
	samplers__expect_intact(all);
	for_each_sampler(each, all) {
		u64 emitted = lab__emitted(lab, each->stream) - each->first;
		struct reading reading = lab__read(lab, each->fd);

		lab__equal(lab, "count", "events counted", reading.count, emitted);
		lab__equal(lab, "balance", "events in the ring or in its LOST records",
			   each->samples + each->lost, emitted);
		if (machine__counts_loss())
			lab__equal(lab, "lost-read", "events that read() gives as lost",
				   reading.lost, each->lost);
	}
}
