/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The smallest of KVM guests: one virtual CPU that writes a value to a port
 * each time that it is asked to, and does no other I/O. A nested one first
 * enters a guest of its own, which halts at once.
 *
 * It belongs to the process that created it, and does not survive fork().
 */
#ifndef CARRIERS_KVM_GUEST_H
#define CARRIERS_KVM_GUEST_H

#include "evidence/carriers/carrier.h"

/* Stream N writes to the port PORT_BASE + N. */
#define PORT_BASE 0x4000u
#define NESTED_ADDRESS_BITS 39

#ifdef __x86_64__
#define KVM_GUEST_LACK NULL
#else
#define KVM_GUEST_LACK "exit floods are written for x86-64 only"
#endif

struct kvm_guest;

/* Makes the stream's guest its state. */
int kvm_guest__start(struct stream *stream, bool nested);
/* Sets the vector in EVENTINJ for the next nested entry, and the address that it enters at. */
void kvm_guest__aim(struct kvm_guest *guest, u8 vector, u64 address);
/* One port write. Signals and interrupts add exits, but neither writes nor nested entries. */
int kvm_guest__emit(struct kvm_guest *guest, u32 value);

#endif
