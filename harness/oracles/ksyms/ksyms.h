/* SPDX-License-Identifier: GPL-2.0-only */
/* The names that perf shows for samples in the kernel, against /proc/kallsyms. */
#ifndef KSYMS_KSYMS_H
#define KSYMS_KSYMS_H

#include "formats/perfdata/perfdata.h"
#include "run/run.h"

/* One name of a function that was sampled. It ends where the next symbol starts. */
OBSERVATION(ksym, (u64, start) (u64, end) (const char *, name) (bool, is_static));

static inline bool ksym__holds(const struct ksym *ksym, u64 ip)
{
	return ksym->start <= ip && ip < ksym->end;
}

int ksyms__plan(struct plan *plan);
void ksyms__read(struct run *run, const struct source *source, u64 index);

#endif
