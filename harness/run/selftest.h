/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The checkers on trial. Each trial plays one scenario twice under the reference
 * recorder: sound, it must pass, and with a defect it must give a certain finding.
 */
#ifndef RUN_SELFTEST_H
#define RUN_SELFTEST_H

#include "run/cases.h"
#include "run/settings.h"

/* Adds the trials, named KIND/DEFECT, that match any of the patterns; all if there are none. */
void selftest__select(entry_list *entries, const struct strv *patterns);
/* As runner__run(), for the scenario of one of those entries. */
bool selftest__run(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

#endif
