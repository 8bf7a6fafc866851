// SPDX-License-Identifier: GPL-2.0-only
#include "workloads/kvm_probe.h"

#include "ledger/stamp.h"
#include "workloads/kvm_guest.h"

static const char *try_guest(bool nested)
{
	struct kvm_guest guest = { .port = PORT_BASE - 1, .nested = nested };
	const char *failure = kvm_guest__create(&guest);

	if (!failure)
		failure = kvm_guest__emit(&guest, GUEST_STEP);
	kvm_guest__destroy(&guest);
	return failure;
}

const char *kvm__lacks(enum carrier carrier)
{
	static const char *lack[2];
	static bool tried[2];
	bool nested = carrier == CARRIER_NESTED;

	if (!nested && carrier != CARRIER_PORT)
		return NULL;
	if (!tried[nested])
		lack[nested] = try_guest(nested);
	tried[nested] = true;
	return lack[nested];
}
