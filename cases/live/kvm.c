// SPDX-License-Identifier: GPL-2.0-only
/*
 * Live commands sort events by time. They once queued pointers into the ring and
 * moved its tail on, so the kernel wrote over events that were still queued.
 * "perf kvm stat live" died of parse errors under nested guests. With the defect
 * back in, it says "Can't parse sample", shows next to nothing, and exits 0. With
 * a large ring it looks healthy.
 */
#include "cases/axes.h"

CASE(.tests = "perf kvm stat live shows or counts every exit of a flood.",
     .scenario = { .tool = "kvm-live", .events = 1600, .phases = 2 },
     .sweep = { floods, live_rings });
