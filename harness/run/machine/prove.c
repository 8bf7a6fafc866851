// SPDX-License-Identifier: GPL-2.0-only
/*
 * A kernel is free to change what a tracepoint shows, and then no recorder could show
 * our stamps. So before a case trusts a carrier, a child sends a few through a ring.
 */
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/proc/supervisor.h"
#include "evidence/carriers/kvm_guest.h"
#include "run/machine/events.h"
#include "run/machine/fields.h"
#include "run/machine/machine.h"

#define STAMPS 64u
/* Room for them and for stray events; no more, since a user may lock little. */
#define RING_BYTES (32u << 10)
/* So that every bit of a scrambled number takes both values. */
#define FIRST_SEQ 0x5555555555ULL

struct proof {
	const struct carrier *carrier;
	struct ledger *ledger; /* shared with the child, which says in it why it failed */
	struct fields fields;
};

/* How many of the stamps are in the ring, intact and in order. */
static u64 read_back(const struct proof *proof, const struct perf_event_mmap_page *ring)
{
	const u8 *at = (const u8 *)ring + ring->data_offset, *end = at + ring->data_head;
	u64 mask = UINT64_MAX >> (64 - proof->carrier->width(proof->ledger)), seen = 0;

	for (const struct perf_event_header *record; at < end; at += record->size) {
		u64 words[STAMP_WORDS] = {};
		struct stamp stamp;

		record = (const void *)at;
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		fields__take_words(&proof->fields, at + sizeof(*record), words);
		seen += stamp__read(proof->carrier, proof->ledger, words, &stamp) == STAMP_INTACT &&
			stamp.seq == ((FIRST_SEQ + seen) & mask);
	}
	return seen;
}

static int try_carrier(struct proof *proof)
{
	const struct carrier *carrier = proof->carrier;
	struct stream stream = { proof->ledger, proof->ledger->slots, carrier, 0, (u32)gettid() };
	int err = carrier->prepare ? carrier->prepare(proof->ledger) : 0;
	u64 page = machine__get()->page_size;
	struct perf_event_attr attr;
	void *ring;
	int fd;

	if (!err && carrier->start)
		err = carrier->start(&stream);
	if (err)
		return err;
	if (fields__find(&proof->fields, carrier))
		return errno ? fail(-errno, "%s: %m", last_error()) : -EINVAL;
	event__describe(carrier->event, &attr);
	attr.sample_period = 1;
	fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	ring = fd < 0 ? MAP_FAILED :
			mmap(NULL, page + MAX(RING_BYTES, page), PROT_READ | PROT_WRITE, MAP_SHARED,
			     fd, 0);
	if (ring == MAP_FAILED)
		return fail(-errno, "no ring can be mapped (see 'ulimit -l'): %m");
	for (u64 i = 0; !err && i < STAMPS; i++)
		err = carrier->emit(&stream, FIRST_SEQ + i);
	if (err || read_back(proof, ring) == STAMPS)
		return err;
	if (event__has_bpf(fd))
		return fail(-EIO, "a BPF program on its tracepoint swallows events; stop it");
	return fail(-EIO, "this kernel's event does not show the stamps as they were given");
}

static int run_proof(void *context)
{
	struct proof *proof = context;

	if (!try_carrier(proof))
		return 0;
	snprintf(proof->ledger->failure, sizeof(proof->ledger->failure), "%s", last_error());
	return 1;
}

static const char *prove_in_child(const struct carrier *carrier)
{
	const char *lack = event__lack(carrier->event);
	int fd __close = memfd_create("ledger", MFD_CLOEXEC), status;
	struct proof proof = { carrier, fd < 0 ? NULL : ledger__create(fd, 1) };

	if (!proof.ledger)
		return text__keepf("no ledger can be made: %m");
	proof.ledger->carrier = carrier->id;
	proof.ledger->syscall = SYS_getppid;
	/* Where KVM is missing so are its tracepoints, and the first is the better reason. */
	if (!lack || (carrier->in_guest && access("/dev/kvm", F_OK))) {
		status = supervisor__run(
			&(struct supervised_job){ run_proof, &proof, deadline__in(30) });
		lack = !status ? NULL :
				 text__keepf("the carrier %s does not work here: %s; run with --vm",
					     carrier->name,
					     *proof.ledger->failure ? proof.ledger->failure :
								      "its probe did not finish");
	}
	ledger__close(proof.ledger);
	return lack;
}

const char *carrier__prove(const struct carrier *carrier)
{
	const char *unwritten = KVM_GUEST_LACK;

	return carrier->in_guest && unwritten ? unwritten : prove_in_child(carrier);
}
