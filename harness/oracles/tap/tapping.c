// SPDX-License-Identifier: GPL-2.0-only
/*
 * The tap in a run. It learns of the rings while the tracer follows the recorder's start. From then
 * on the recorder runs free, since the cases are about its own timing, and the tap has to keep up.
 */
#include <sys/syscall.h>

#include "base/file.h"
#include "oracles/tap/tap.h"
#include "run/run.h"

static bool show_call(void *context, const struct call *call)
{
	struct run *run = context;

	/* A wrapper such as strace, or a perf with file capabilities, does not work if traced. */
	if (!plan__is_traced(run->plan) && (call->number == SYS_ptrace || call__tracing_lack(call)))
		return false;
	if (!call->returned)
		tap__look(run->tap);
	tap__see_call(run->tap, call);
	return true;
}

void run__open_tap(struct run *run)
{
	file__allow_many();
	run->tap = tap__new(run->dir);
	run->tracer.at_call = show_call;
}

void run__owe_rings(struct run *run)
{
	/* One that stops by itself may have read its rings and its counts already. */
	if (!run->tap || run->state != RUN_RECORDING || run->plan->terms.may_quit)
		return;
	tap__owe(run->tap);
	tap__owe_losses(run->tap);
}
