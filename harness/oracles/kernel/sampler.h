/* SPDX-License-Identifier: GPL-2.0-only */
/* An event on one stream with its ring, and a reader that takes nothing in that ring on trust. */
#ifndef KERNEL_SAMPLER_H
#define KERNEL_SAMPLER_H

#include <sys/ioctl.h>

#include "oracles/kernel/lab.h"

#define ROOMY_RING (128u << 10)
/* Stamps that fit into such a ring many times over. */
#define QUIET_BURST 100u
/* With no sample_id_all: a header, an id and a count. */
#define LOST_BYTES 24u

/* Stamps that follow one another. */
struct stretch {
	u64 from, to;
};

struct sampler {
	struct lab *lab;
	u32 stream;
	struct perf_event_attr attr;
	int fd;
	u64 id;	   /* that its LOST records must have */
	u64 first; /* the stream's sequence number when it was opened */
	struct perf_event_mmap_page *page;
	u64 bytes; /* of the ring, without that page */

	/* What has been read, from all its mappings. */
	u64 samples, lost, damaged, repeats;
	u32 sample_bytes; /* of the latest */
	VEC(struct stretch) stamps;
	/* Optional: sees each record that is whole, with its offset in the ring. */
	void (*see)(void *context, const struct perf_event_header *record, u64 offset);
	void *context;
};

/* NOLINTNEXTLINE(*macro-paren*): it declares its first argument */
#define for_each_sampler(each, all) for (struct sampler *each = (all); each->lab; each++)

/* The stamped event, with a sample for each stamp. */
struct perf_event_attr lab__sampling(struct lab *lab);
/* One for each parked stream, and a zeroed one to end them. With 0 bytes, none is mapped yet. */
struct sampler *samplers__open(struct lab *lab, struct perf_event_attr attr, u64 bytes);
/* At least a page. A ring that is written backward is mapped read-only, and so overwritten. */
void sampler__map(struct sampler *sampler, u64 bytes);
void sampler__unmap(struct sampler *sampler);
/* Reads all that is new, and gives its room back. */
void sampler__drain(struct sampler *sampler);
/* With the stream parked: reads a backward ring, from its oldest whole record on. */
void sampler__snapshot(struct sampler *sampler);
/* How many of those stamps it has read. */
u64 sampler__seen(const struct sampler *sampler, u64 from, u64 to);

/* With the streams parked: drains the rings, and has each announce what it has lost. */
void samplers__settle(struct sampler *all);
/* Has one stamp emitted, to learn the size of a sample. Without one, the experiment ends. */
void samplers__take_first(struct sampler *all);
/* Has a quiet burst emitted into rings that are settled, and measures the samples that it gives. */
void samplers__expect(struct sampler *all, const char *name, const char *what, u64 samples);
/* These measure the repeats that they have seen; and those and any other damage. */
void samplers__expect_no_repeat(struct sampler *all);
void samplers__expect_intact(struct sampler *all);
/* Settles them, and measures that each stamp is counted, and is in the ring or lost. */
void samplers__balance(struct sampler *all);

#endif
