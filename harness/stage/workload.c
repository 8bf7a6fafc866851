// SPDX-License-Identifier: GPL-2.0-only
/* The workload's side of the stage: orders go out, windows come back. */
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "proc/tasks.h"
#include "stage/stage.h"
#include "util/clock.h"
#include "util/file.h"

/* perf -u wants a user that has a name. Only in a guest, or with --intrusive. */
#define NOBODY 65534
/* How often a wait on the ledger looks whether the workload is still alive. */
#define LIVENESS_SECONDS 0.05
#define STANDSTILL_SECONDS 30

static int ledger_fd;

void ledger__configure(struct ledger *ledger, const struct scenario *scenario, enum carrier carrier)
{
	ledger->carrier = carrier;
	ledger->payload = streq(scenario->payload, "random") ? PAYLOAD_RANDOM :
			  streq(scenario->payload, "stack")  ? PAYLOAD_STACK :
							       PAYLOAD_PLAIN;
	ledger->pinned = scenario->pinned;
	ledger->processes = scenario->processes;
	ledger->uid = streq(scenario->target, "user") ? NOBODY : 0;
	ledger->first = scenario->first;
	for (u32 i = 0; i < ledger->streams; i++)
		ledger->slots[i].emitted = ledger->first;
}

void stage__open_ledger(struct stage *stage, enum carrier carrier)
{
	const struct scenario *scenario = stage->scenario;
	struct cpus allowed = {};
	struct ledger *ledger;

	ledger_fd = memfd_create("ledger", MFD_CLOEXEC);
	ledger = ledger_fd < 0 ? NULL : ledger__create(ledger_fd, (u32)scenario->threads);
	if (!ledger)
		stage__abandon(stage, VERDICT_BROKEN, "cannot make the ledger: %s",
			       strerror(errno));
	ledger__configure(ledger, scenario, carrier);
	/* What an overwrite ring or one CPU's ring must hold is known only for pinned streams. */
	ledger->pinned |= stage->history.overwrite || stage->habits.only_cpus.len;
	stage->ledger = ledger;
	cpus__allowed(&allowed);
	stage->history.cpus = allowed.len;
	free(allowed.at);
}

void stage__workload_command(const struct stage *stage, struct strv *argv)
{
	strv__add(argv, file__self());
	strv__add(argv, "workload");
	strv__add(argv, stage->scenario->workload);
	/*
	 * A recorder that launches it may close descriptors that it does not know. One that
	 * we start has its own copy, since without privilege it may not look into ours.
	 */
	if (stage->habits.launches)
		strv__addf(argv, "--serve=/proc/%d/fd/%d", getpid(), ledger_fd);
	else
		strv__addf(argv, "--serve=/proc/self/fd/%d", ledger_fd);
}

void stage__start_workload(struct stage *stage)
{
	struct spawn spawn __spawn = { .keep = { ledger_fd } };
	int err;

	stage__workload_command(stage, &spawn.argv);
	spawn.prepare = stage->drop_privilege ? stage__shed_privilege : NULL;
	err = child__spawn(&stage->workload, &spawn);
	if (err)
		stage__abandon(stage, VERDICT_BROKEN, "cannot start the workload: %s",
			       strerror(-err));
	stage__await_streams(stage);
}

static bool workload_died(struct stage *stage, const struct ledger_slot *slot)
{
	const struct ledger *ledger = stage->ledger;

	if (ledger->failure[0] ||
	    (slot->pid && slot->order != ORDER_EXEC && tasks__gone((pid_t)slot->pid)))
		return true;
	return child__wait(stage->habits.launches ? &stage->recorder : &stage->workload, 0);
}

/* False if the stream has died in a way that is the recorder's doing. */
static bool await_stream(struct stage *stage, struct ledger_slot *slot)
{
	double deadline = deadline__in(STANDSTILL_SECONDS);
	u64 seen = ledger__emitted(slot);

	while (!ledger__await_parked(slot, LIVENESS_SECONDS)) {
		if (workload_died(stage, slot)) {
			if (ledger__await_parked(slot, 0))
				break;
			if (stage->habits.launches && !stage->ledger->failure[0])
				return false;
			stage__abandon(stage, VERDICT_BROKEN, "the workload died: %.*s",
				       (int)sizeof(stage->ledger->failure), stage->ledger->failure);
		}
		if (ledger__emitted(slot) != seen) {
			seen = ledger__emitted(slot);
			deadline = deadline__in(STANDSTILL_SECONDS);
		} else if (!deadline__ms_left(deadline)) {
			stage__abandon(stage, VERDICT_BROKEN, "the workload stands still");
		}
	}
	return true;
}

void stage__await_streams(struct stage *stage)
{
	for (u32 i = 0; i < stage->ledger->streams; i++)
		stage->over |= !await_stream(stage, &stage->ledger->slots[i]);
}

static enum demand demand_on(const struct stage *stage, u32 stream, const struct span *span)
{
	const struct habits *habits = &stage->habits;

	if ((habits->no_inherit && !span->tid) || (stage->cgroup && stream % 2))
		return DEMAND_FORBIDDEN;
	if (habits->only_cpus.len && !cpus__has(&habits->only_cpus, span->cpu))
		return DEMAND_FORBIDDEN;
	return stage->demand;
}

void stage__close_window(struct stage *stage)
{
	struct ledger *ledger = stage->ledger;
	struct span *spans = xcalloc(ledger->streams, sizeof(*spans));
	bool quitting;

	*vec_push(&stage->history.windows) = (struct window){ spans, stage->faults };
	stage__await_streams(stage);
	quitting = stage__is_quitting(stage);
	for (u32 i = 0; i < ledger->streams; i++) {
		struct ledger_slot *slot = &ledger->slots[i];
		bool resident = !ledger->short_lived || stage->demand == DEMAND_CLOSING;

		spans[i] = (struct span){
			/* A stream that was killed may have caused one event that it never noted.
			 */
			.end = ledger__emitted(slot) + !ledger__await_parked(slot, 0),
			.pid = resident ? slot->pid : 0,
			.tid = resident ? slot->tid : 0,
			.cpu = slot->cpu,
		};
		spans[i].demand = demand_on(stage, i, &spans[i]);
		if (quitting && spans[i].demand != DEMAND_FORBIDDEN)
			spans[i].demand = DEMAND_EDGE;
		if (slot->order == ORDER_TOUR)
			spans[i].cpu = -1;
	}
}

void stage__open_new_books(struct stage *stage)
{
	struct ledger *ledger = stage->ledger;

	for (u32 i = 0; i < ledger->streams; i++)
		ledger->first = MAX(ledger->first, ledger__emitted(&ledger->slots[i]));
	for (u32 i = 0; i < ledger->streams; i++) {
		ledger__note(&ledger->slots[i], ledger->first);
		ledger->slots[i].generation = 0;
	}
	vec_for_each(window, &stage->history.windows)
		free(window->spans);
	stage->history.windows.len = stage->history.checkups.len = stage->safe_windows = 0;
	stage->history.unstamped = stage->caught_up_at = 0;
}

void stage__burst(struct stage *stage, u64 events)
{
	if (stage->over)
		return;
	ledger__burst(stage->ledger, events);
	stage__close_window(stage);
}

void stage__order_all(struct stage *stage, enum order order, u64 amount)
{
	if (stage->over)
		return;
	for (u32 i = 0; i < stage->ledger->streams; i++)
		ledger__order(&stage->ledger->slots[i], order, amount);
	stage__await_streams(stage);
}

static bool task_gone(void *tid)
{
	return tasks__gone((pid_t)(uintptr_t)tid);
}

static void await_exit(struct stage *stage, u32 tid)
{
	if (!deadline__await(deadline__in(STANDSTILL_SECONDS), task_gone, (void *)(uintptr_t)tid))
		stage__abandon(stage, VERDICT_BROKEN, "task %u of the workload does not exit", tid);
}

void stage__end_stream(struct stage *stage, u32 stream)
{
	struct ledger_slot *slot = &stage->ledger->slots[stream];

	stage->history.threads_exited = true;

	stage->history.tasks_ended = true;
	ledger__order(slot, ORDER_EXIT, 0);
	stage__await_streams(stage);
	await_exit(stage, slot->tid);
}

void stage__end_workload(struct stage *stage)
{
	stage->history.tasks_ended = true;
	for (u32 i = 0; i < stage->ledger->streams; i++)
		ledger__order(&stage->ledger->slots[i], ORDER_EXIT, 0);
	stage__await_streams(stage);
	await_exit(stage, stage->ledger->pid);
	/* A recorder that asks whether its target exists must not find a zombie. */
	if (stage->workload.pid)
		child__wait(&stage->workload, deadline__in(STANDSTILL_SECONDS));
}

/* Pinned streams write only to their own rings. Others may have left loss on any CPU. */
static bool needs_tour(const struct stage *stage)
{
	return !stage->habits.only_cpus.len && (!stage->ledger->pinned || stage->history.moved);
}

u64 stage__closing_stamps(const struct stage *stage)
{
	u64 stamps = needs_tour(stage) ? stage->history.cpus - 1 : 0;

	for (u32 i = 0; i < stage->ledger->streams; i++)
		stamps += !stage->ledger->slots[i].ended;
	return stamps;
}

void stage__closing_round(struct stage *stage)
{
	enum demand demand = stage->demand;
	bool tour = needs_tour(stage);

	if (stage->over)
		return;
	for (u32 i = 0; i < stage->ledger->streams; i++) {
		struct ledger_slot *slot = &stage->ledger->slots[i];

		ledger__order(slot, tour ? ORDER_TOUR : ORDER_CLOSE, 0);
		tour &= slot->ended;
	}
	stage->demand = DEMAND_CLOSING;
	stage__close_window(stage);
	stage->demand = demand;
}
