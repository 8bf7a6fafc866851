// SPDX-License-Identifier: GPL-2.0-only
/*
 * Holds the recorder at one of its perf_event_open() calls for a chosen thread,
 * ends that thread, and lets it go on. A position is named by its role, so that
 * it means the same on any number of CPUs:
 *
 *   VICTIM:WHEN-EVENT-CPU, such as middle:after-leader-first-cpu
 *
 * The victim is the first, middle or last stream. The leader is any event that
 * is opened without a group_fd, other than a dummy.
 */
#include <linux/perf_event.h>

#include "run/run.h"

static int wants_position(const char *argument)
{
	char *position __free = text__grep(
		argument, "^(first|middle|last):(before|after)-(leader|member)-(first|last)-cpu$");

	return position ?
		       0 :
		       fail(-EINVAL,
			    "{first,middle,last}:{before,after}-{leader,member}-{first,last}-cpu");
}

static u32 victim_of(const struct run *run, const struct injection *injection)
{
	u32 last = run->ledger->streams - 1;

	return starts_with(injection->argument, "first") ? 0 :
	       starts_with(injection->argument, "last")	 ? last :
							   last / 2;
}

static bool is_the_position(const char *position, const struct traced_open *open)
{
	const struct cpus *online = &machine__get()->online;
	int cpu = online->at[strstr(position, "first-cpu") ? 0 : online->len - 1];

	return (open->type != PERF_TYPE_SOFTWARE || open->config != PERF_COUNT_SW_DUMMY) &&
	       open->returned == !!strstr(position, ":after") &&
	       (open->group_fd == -1) == !!strstr(position, "leader") &&
	       (open->cpu == -1 || open->cpu == cpu);
}

static void at_open(struct run *run, struct injection *injection, const struct traced_open *open)
{
	u32 victim = victim_of(run, injection);

	/* A failed call is the recorder feeling its way; it will make that one again. */
	if (injection->state || (u32)open->target != run->ledger->slots[victim].tid ||
	    open->result < 0 || !is_the_position(injection->argument, open))
		return;
	injection->state = true;
	run__observe(run, course, .victim = open->target);
	run__end_stream(run, victim);
}

static void check_scope(struct run *run, struct injection *injection)
{
	if (run->plan->scope.opens_no_thread)
		run__abandon(
			run, VERDICT_SKIP,
			"this recorder opens its events on whole CPUs, so no thread can die at an open of its own");
}

static void confirm(struct run *run, struct injection *injection)
{
	if (!injection->state && !run__is_over(run))
		run__abandon(run, VERDICT_BROKEN, "the recorder never made the call %s",
			     strchr(injection->argument, ':') + 1);
}

static const struct fault thread_death = {
	.name = "thread-death",
	.summary = "a thread dies at a chosen perf_event_open() of the recorder's",
	.owes = "drop that thread, and record the others with whole groups",
	.argument = "first:before-leader-last-cpu",
	.needs_attach = true,
	.needs_threads = true,
	.check_argument = wants_position,
	.prepare = check_scope,
	.at_open = at_open,
	.started = confirm,
};
REGISTER(fault, thread_death);
