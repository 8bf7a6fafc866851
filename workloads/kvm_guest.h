/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The smallest of KVM guests: one virtual CPU that writes a value to a port
 * each time that it is asked to, and does no other I/O. A nested one first
 * enters a guest of its own, which halts at once.
 *
 * It belongs to the process that created it, and does not survive fork().
 */
#ifndef WORKLOADS_KVM_GUEST_H
#define WORKLOADS_KVM_GUEST_H

#include "util/util.h"

struct kvm_guest {
	/* Set by the caller. */
	u32 id; /* of the virtual CPU, as tracepoints show it */
	u16 port;
	bool nested;
	u32 nested_rip; /* where the second level is entered; any address will do */

	int vcpu;
	struct kvm_run *run;
	size_t run_size;
	u8 *memory;
};

/* These return NULL, or what went wrong: a static text, with errno set or 0. */
const char *kvm_guest__create(struct kvm_guest *guest);
/*
 * One port write, after one nested entry with the low 31 bits of the value in
 * EVENTINJ. Signals and interrupts add exits, but neither writes nor entries.
 */
const char *kvm_guest__emit(struct kvm_guest *guest, u32 value);
/* Also after a failure to create it. */
void kvm_guest__destroy(struct kvm_guest *guest);

#endif
