/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A soak keeps one recorder under load, and reconciles as it goes. An epoch is the
 * scenario's phases and a closing round, with evidence of its own. That is judged and
 * then replaced, so neither memory nor disk grows. The first finding ends the soak, with
 * the evidence of its epoch, and the files of the one before, still there.
 */
#ifndef SESSION_SOAK_H
#define SESSION_SOAK_H

#include "cli/session/settings.h"
#include "run/run.h"

/* In place of run__phases() and run__finish(). */
void soak__run(struct run *run, const struct settings *settings);

#endif
