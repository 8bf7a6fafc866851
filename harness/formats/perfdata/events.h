/* SPDX-License-Identifier: GPL-2.0-only */
/* The events of a recording: their attributes, the layout of their records, and their ids. */
#ifndef PERFDATA_EVENTS_H
#define PERFDATA_EVENTS_H

#include "formats/perfdata/bytes.h"
#include "formats/perfdata/perfdata.h"

/* Where the fields of fixed size lie. 0 means absent. */
struct layout {
	u8 id, ip, tid, time, addr, cpu, period;
	u8 size;
};

/* Copies the fixed fields of a sample, all but its id. */
static inline void layout__load(const struct layout *at, const u8 *bytes, bool swapped,
				struct perfdata_record *sample)
{
	if (at->ip)
		sample->ip = load64(bytes + at->ip, swapped);
	if (at->tid) {
		u32 pid = load32(bytes + at->tid, swapped);

		sample->tid = load32(bytes + at->tid + sizeof(u32), swapped);
		sample->pid = pid;
	}
	if (at->time)
		sample->time = load64(bytes + at->time, swapped);
	if (at->addr)
		sample->addr = load64(bytes + at->addr, swapped);
	if (at->cpu)
		sample->cpu = load32(bytes + at->cpu, swapped);
	if (at->period)
		sample->period = load64(bytes + at->period, swapped);
}

struct event {
	struct perfdata_event public;
	struct layout sample;  /* from the start of a sample, header included */
	struct layout trailer; /* back from the end of any other record of the kernel's */
	u64 trailer_fields;
	u64 tail_fields; /* those that follow the fixed part of a sample */
	bool has_ids;
};

struct id_slot {
	u64 id;
	const struct event *event;
};

/* Zeroed, it is empty. */
struct events {
	VEC(struct event *) list;
	struct id_slot *slots; /* a hash table, at most half full */
	size_t nr_slots, nr_ids;
	u64 salt;
	bool branch_counters; /* some event asks for them */
};

/* Adds the event that size bytes of stored attributes describe. */
int events__add(struct events *events, const u8 *attr, size_t size, bool swapped);
/* Gives count stored ids to the event that was added last. */
int events__add_ids(struct events *events, const u8 *ids, size_t count, bool swapped);
/* The event that was given an id, or NULL. */
const struct event *events__find(const struct events *events, u64 id);
/* The same, but a lone event that was given no ids answers to any. */
const struct event *events__owner(const struct events *events, u64 id);
void events__free(struct events *events);

#endif
