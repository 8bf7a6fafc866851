/* SPDX-License-Identifier: GPL-2.0-only */
/* Judges a command that was watched. It has no ledger, so all rests on the tap. */
#ifndef TAP_WATCHED_H
#define TAP_WATCHED_H

#include "evidence/evidence.h"

void watched__judge(const struct evidence *evidence, struct result *result);

#endif
