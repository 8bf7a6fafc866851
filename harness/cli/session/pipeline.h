/* SPDX-License-Identifier: GPL-2.0-only */
/* The whole way of one case: an attempt, the blame for a failure, and keeping the evidence. */
#ifndef SESSION_PIPELINE_H
#define SESSION_PIPELINE_H

#include "cli/session/settings.h"

/* Fills a zeroed result. False if a signal cut it short; the result then holds what a soak had
 * reconciled. */
bool pipeline__run(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

#endif
