/* SPDX-License-Identifier: GPL-2.0-only */
/* A scenario with every name in it resolved, and checked for sense. */
#ifndef RUN_SETUP_H
#define RUN_SETUP_H

#include "fault/fault.h"
#include "recorder/recorder.h"
#include "run/settings.h"
#include "workloads/workload.h"

struct setup {
	struct scenario scenario; /* with its defaults, and its carrier named */
	const struct workload *workload;
	enum carrier carrier;
	struct plan plan;
	strike_list strikes;
};

/*
 * Returns NULL, or why the scenario cannot be run with that recorder on any
 * machine, for the caller to free. Either way, setup__free() releases the rest.
 * With can_fall_back, a scenario that names no carrier gets page faults where it can.
 */
char *setup__make(struct setup *setup, const struct scenario *scenario,
		  const struct settings *settings, bool can_fall_back);
void setup__free(struct setup *setup);
/* The same complaint alone. */
char *scenario__complaint(const struct scenario *scenario, const struct settings *settings);
bool setup__is_intrusive(const struct setup *setup);

#endif
