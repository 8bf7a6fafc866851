/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * KVM or emulation. Some /dev/kvm run small guests and not Linux, so the only
 * proof is a boot; a KVM that fails it is passed over until the host reboots.
 */
#ifndef GUEST_ACCEL_H
#define GUEST_ACCEL_H

#include "base/util.h"

enum accel {
	ACCEL_TCG,
	ACCEL_KVM,
	ACCEL_KVM_UNTESTED, /* if the guest does not boot, emulate */
};

/* depth is as in struct vm_options. Obeys $PERFTORTURE_ACCEL; -EINVAL if that is nonsense. */
int accel__choose(unsigned int depth, enum accel *accel, char **error);
/* Notes that a guest which failed with KVM did boot under emulation. */
void accel__mark_kvm_broken(void);

#endif
