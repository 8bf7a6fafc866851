// SPDX-License-Identifier: GPL-2.0-only
#include "stage/stage.h"

#include <stdarg.h>

#include "util/clock.h"

void stage__abandon(struct stage *stage, enum verdict verdict, const char *fmt, ...)
{
	char reason[1024];
	va_list args;

	va_start(args, fmt);
	vsnprintf(reason, sizeof(reason), fmt, args);
	va_end(args);
	result__conclude(stage->result, verdict, "%s", reason);
	longjmp(stage->exit, 1);
}

const char *stage__path(const struct stage *stage, const char *name)
{
	char *path __free = xasprintf("%s/%s", stage->dir, name);

	return text__keep(path);
}

double stage__patience(const struct stage *stage)
{
	/* At exit, perf may go through its whole recording to find build ids. */
	return deadline__in(30 + (double)stage->scenario->events / 50000);
}
