/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether this machine can run the guests that carry stamps. */
#ifndef WORKLOADS_KVM_PROBE_H
#define WORKLOADS_KVM_PROBE_H

#include "ledger/ledger.h"

/*
 * NULL if it can, or if the carrier needs no guest; otherwise a short static
 * reason. The first call runs a guest for one event, which is no run's stamp.
 */
const char *kvm__lacks(enum carrier carrier);

#endif
