/* SPDX-License-Identifier: GPL-2.0-only */
/* A symptom is a finding without its particulars: what two failures of one cause share. */
#ifndef EXPLORE_SYMPTOM_H
#define EXPLORE_SYMPTOM_H

#include "evidence/result.h"

/*
 * Adds those of a result, each once; each begins with the finding's kind. Known
 * bugs count only if strict. A broken result has one, of the kind "broken".
 */
void symptoms__of(const struct result *result, bool strict, struct strv *symptoms);
/* Whether it is one of them, or another face of one. */
bool symptoms__cover(const struct strv *symptoms, const char *symptom);

#endif
