// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each stream is the one virtual CPU of a KVM guest, and each event one port
 * write: one kvm:kvm_pio, and one exit for I/O. With CARRIER_NESTED the guest
 * first enters a guest of its own, which adds one kvm:kvm_nested_vmenter.
 *
 * A stream's latest exit has no kvm:kvm_entry after it until its next event.
 */
#include "workloads/kvm_guest.h"
#include "workloads/workload.h"

static void start(struct stream *stream)
{
	struct kvm_guest *guest = xcalloc(1, sizeof(*guest));
	const char *failure;

	guest->id = stream->index;
	guest->port = (u16)(PORT_BASE + stream->index);
	guest->nested = stream->ledger->carrier == CARRIER_NESTED;
	guest->nested_rip = stamp__nested_tag(stream->ledger, stream->index);
	stream->state = guest;
	failure = kvm_guest__create(guest);
	if (failure)
		workload__give_up(stream->ledger, failure);
}

static void single(struct stream *stream)
{
	u64 seq = ledger__emitted(stream->slot);
	u32 value = stamp__guest_value(stream->ledger, stream->index, seq);
	const char *failure = kvm_guest__emit(stream->state, value);

	if (failure)
		workload__give_up(stream->ledger, failure);
	ledger__note(stream->slot, seq + 1);
}

static void burst(struct stream *stream, u64 events)
{
	for (u64 i = 0; i < events; i++)
		single(stream);
}

static const struct workload exitflood = {
	.name = "exitflood",
	.summary = "KVM guests, or guests of guests, that exit as fast as they can",
	.carriers = 1 << CARRIER_PORT | 1 << CARRIER_NESTED,
	.start = start,
	.burst = burst,
	.single = single,
};

REGISTER(workload, exitflood);
