// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/events.h"
#include "formats/perfdata/attr.h"

#include "formats/perfdata/abi.h"
#include "formats/perfdata/limits.h"

#define TRAILER_FIELDS                                                                 \
	(PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER)
#define FIXED_FIELDS (TRAILER_FIELDS | PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_PERIOD)
#define ATTR_FLAGS_OFFSET 40
#define WORD 8

static void reverse_bytes(u8 *at, size_t size)
{
	for (u8 *last = at + size - 1; at < last; at++, last--) {
		u8 byte = *at;

		*at = *last;
		*last = byte;
	}
}

static u8 reverse_bits(u8 byte)
{
	u8 reversed = 0;

	for (int bit = 0; bit < 8; bit++)
		reversed = (u8)(reversed << 1 | (byte >> bit & 1));
	return reversed;
}

static void swap_attr(struct perf_event_attr *attr)
{
	/* The members' widths. The flags go byte by byte; unknown members get 8 bytes. */
	static const u8 widths[] = { 4, 4, 8, 8, 8, 8, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 8, 8, 8,
				     8, 4, 4, 8, 4, 2, 2, 4, 4, 8, 8, 8, 2, 2, 2, 2, 4, 4 };
	u8 *bytes = (u8 *)attr;

	for (size_t at = 0, member = 0; at < sizeof(*attr); member++) {
		size_t width = member < ARRAY_SIZE(widths) ? widths[member] : sizeof(u64);

		reverse_bytes(bytes + at, width);
		at += width;
	}
	/* The other byte order fills each byte with bit-fields from its other end. */
	for (size_t at = ATTR_FLAGS_OFFSET; at < ATTR_FLAGS_OFFSET + sizeof(u64); at++)
		bytes[at] = reverse_bits(bytes[at]);
	/* That mirrored the one field that is wider than a bit. */
	if (attr->precise_ip == 1 || attr->precise_ip == 2)
		attr->precise_ip ^= 3;
}

/* Gives the next word to a field, if it is present. Returns the word's offset, or 0. */
static u8 place(struct layout *layout, u64 present)
{
	if (!present)
		return 0;
	layout->size += WORD;
	return (u8)(layout->size - WORD);
}

static struct layout sample_layout(u64 fields)
{
	struct layout layout = { .size = sizeof(struct perf_event_header) };
	u8 identifier = place(&layout, fields & PERF_SAMPLE_IDENTIFIER);

	layout.ip = place(&layout, fields & PERF_SAMPLE_IP);
	layout.tid = place(&layout, fields & PERF_SAMPLE_TID);
	layout.time = place(&layout, fields & PERF_SAMPLE_TIME);
	layout.addr = place(&layout, fields & PERF_SAMPLE_ADDR);
	layout.id = place(&layout, fields & PERF_SAMPLE_ID);
	place(&layout, fields & PERF_SAMPLE_STREAM_ID);
	layout.cpu = place(&layout, fields & PERF_SAMPLE_CPU);
	layout.period = place(&layout, fields & PERF_SAMPLE_PERIOD);
	if (identifier)
		layout.id = identifier;
	return layout;
}

static struct layout trailer_layout(u64 fields)
{
	/* The last field comes first, and starts one word before the end. */
	struct layout layout = { .size = WORD };
	u8 identifier = place(&layout, fields & PERF_SAMPLE_IDENTIFIER);

	layout.cpu = place(&layout, fields & PERF_SAMPLE_CPU);
	place(&layout, fields & PERF_SAMPLE_STREAM_ID);
	layout.id = place(&layout, fields & PERF_SAMPLE_ID);
	layout.time = place(&layout, fields & PERF_SAMPLE_TIME);
	layout.tid = place(&layout, fields & PERF_SAMPLE_TID);
	layout.size -= WORD;
	if (identifier)
		layout.id = identifier;
	return layout;
}

int events__add(struct events *events, const u8 *attr, size_t size, bool swapped)
{
	struct perf_event_attr *own;
	struct event *event;

	if (events->list.len == MAX_EVENTS)
		return fail(-E2BIG, "more events than the limit of %d", MAX_EVENTS);
	event = xcalloc(1, sizeof(*event));
	own = &event->public.attr;
	memcpy(own, attr, MIN(size, sizeof(*own)));
	if (swapped)
		swap_attr(own);
	event->public.index = (unsigned int)events->list.len;
	event->public.defers_callchains = attr__has_flag(own, "defer_output");
	event->public.wants_deferred_callchains = attr__has_flag(own, "defer_callchain");
	event->sample = sample_layout(own->sample_type);
	event->tail_fields = own->sample_type & ~(u64)FIXED_FIELDS;
	event->trailer_fields = own->sample_id_all ? own->sample_type & TRAILER_FIELDS : 0;
	event->trailer = trailer_layout(event->trailer_fields);
	if (own->branch_sample_type & ABI_BRANCH_COUNTERS)
		events->branch_counters = true;
	*vec_push(&events->list) = event;
	return 0;
}

/* The slot that holds an id, or the free one in which it belongs. */
static struct id_slot *slot_of(const struct events *events, u64 id)
{
	for (u64 at = mix64(id ^ events->salt);; at++) {
		struct id_slot *slot = &events->slots[at & (events->nr_slots - 1)];

		if (!slot->event || slot->id == id)
			return slot;
	}
}

static void grow_table(struct events *events)
{
	struct id_slot *old = events->slots;
	size_t nr_old = events->nr_slots;

	events->nr_slots = MAX(nr_old * 2, 64);
	events->slots = xcalloc(events->nr_slots, sizeof(*events->slots));
	/* A file cannot foresee an address, so it cannot choose ids that collide. */
	events->salt = mix64((uintptr_t)events->slots);
	for (size_t i = 0; i < nr_old; i++) {
		if (old[i].event)
			*slot_of(events, old[i].id) = old[i];
	}
	free(old);
}

int events__add_ids(struct events *events, const u8 *ids, size_t count, bool swapped)
{
	struct event *event = events->list.at[events->list.len - 1];

	if (count > MAX_IDS - events->nr_ids)
		return fail(-E2BIG, "more event ids than the limit of %d", MAX_IDS);
	events->nr_ids += count;
	while (events->nr_ids * 2 > events->nr_slots)
		grow_table(events);
	for (size_t i = 0; i < count; i++) {
		u64 id = load64(ids + i * sizeof(u64), swapped);
		struct id_slot *slot = slot_of(events, id);

		/* The kernel counts from 1; perf leaves 0 for a counter that it did not open. */
		if (!id)
			continue;
		if (slot->event && slot->event != event)
			return fail(-EBADMSG, "id %lu is given to both event %u and event %u", id,
				    slot->event->public.index, event->public.index);
		*slot = (struct id_slot){ id, event };
		event->has_ids = true;
	}
	return 0;
}

const struct event *events__find(const struct events *events, u64 id)
{
	return events->slots ? slot_of(events, id)->event : NULL;
}

const struct event *events__owner(const struct events *events, u64 id)
{
	if (events->list.len == 1 && !events->list.at[0]->has_ids)
		return events->list.at[0];
	return events__find(events, id);
}

void events__free(struct events *events)
{
	vec_for_each(event, &events->list)
		free(*event);
	free(events->list.at);
	free(events->slots);
}
