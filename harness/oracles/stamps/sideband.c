// SPDX-License-Identifier: GPL-2.0-only
/*
 * sideband: a sampled thread needs a COMM or a FORK to have a name, and its
 * process an MMAP or a FORK to have symbols. A resident thread needs them in
 * every file of a series. A short-lived one can be born in one file and die in
 * the next, so the series as a whole answers for it.
 */
#include "oracles/stamps/checker.h"

FACT(TASKS, "tasks", NUMBER, "that are not described");
FACT(IN_FIRST_FILE, "in-first-file", FLAG, "not only later files of a series lack them");

#define MAX_TASK_ID (1u << 22) /* the kernel's PID_MAX_LIMIT */

enum {
	SAMPLED_THREAD = 1 << 0,
	SAMPLED_PROCESS = 1 << 1,
	NAMED = 1 << 2,
	MAPPED = 1 << 3,
	RESIDENT = 1 << 4,
	LISTED = 1 << 5,
};

struct sideband {
	u8 tasks[MAX_TASK_ID]; /* touched only where there are tasks */
	VEC(u32) sampled;
	struct violations lacking;
	bool names, maps;  /* which were lacking */
	u64 in_first_file; /* or in the series as a whole */
};

static void mark(struct sideband *state, u32 id, u8 flags)
{
	if (!id || id >= MAX_TASK_ID || (state->tasks[id] & flags) == flags)
		return;
	if (flags & LISTED & ~state->tasks[id])
		*vec_push(&state->sampled) = id;
	state->tasks[id] |= flags;
}

/*
 * A new file describes the tasks that are there when it is begun. One that ends with samples
 * still in a ring can be gone by then, and those samples go into that file all the same.
 * They are its closing stamps, or came after the recorder had last caught up.
 */
static bool may_predate_file(const struct accounting *accounting, const struct span *span)
{
	const struct evidence *evidence = accounting->evidence;

	return accounting->sources > 1 && evidence->course.tasks_ended &&
	       (accounting->unpaced || evidence->terms.holds_back) &&
	       (span->demand == DEMAND_CLOSING ||
		span >= accounting__span(accounting, evidence->course.safe_windows, 0));
}

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	const struct record *record = entered->record;
	struct sideband *state = context;

	/* A task born as recording began may have slipped between the recorder's two sources. */
	if (entered->status == STATUS_FRESH && entered->span->demand != DEMAND_EDGE &&
	    !may_predate_file(accounting, entered->span)) {
		u8 flags = LISTED | (entered->span->tid ? RESIDENT : 0);

		mark(state, record->tid, flags | SAMPLED_THREAD);
		mark(state, record->pid, flags | SAMPLED_PROCESS);
	} else if (record->kind == RECORD_COMM) {
		mark(state, record->tid, NAMED);
	} else if (record->kind == RECORD_MMAP) {
		mark(state, record->pid, MAPPED);
	} else if (record->kind == RECORD_FORK && record->time) {
		/* Only the kernel's has a time. A made-up one passes on no name and no maps. */
		mark(state, record->tid,
		     record->pid == record->parent_pid ? NAMED : NAMED | MAPPED);
	}
}

static void settle(struct sideband *state, const struct accounting *accounting, u8 residence)
{
	vec_for_each(id, &state->sampled) {
		u8 flags = state->tasks[*id];
		bool name = (flags & SAMPLED_THREAD) && !(flags & NAMED);
		bool maps = (flags & SAMPLED_PROCESS) && !(flags & MAPPED);

		if ((flags & RESIDENT) != residence)
			continue;
		if (name || maps)
			violations__add_at(&state->lacking, accounting, NULL,
					   "task %u has no %s in %s", *id,
					   name ? "COMM or FORK" : "MMAP", accounting->source.name);
		state->in_first_file += (name || maps) && (accounting->sources == 1 || !residence);
		state->names |= name;
		state->maps |= maps;
		state->tasks[*id] &= RESIDENT | LISTED;
	}
}

static void end_source(void *context, const struct accounting *accounting)
{
	if (accounting->source.sideband)
		settle(context, accounting, RESIDENT);
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct sideband *state = context;
	u64 lost = accounting->has_totals && !accounting->source.stamped_event_tracks ?
			   accounting->total_lost_by_others :
			   add_capped(accounting->ring_lost, accounting->total_lost);
	struct finding *finding;

	/* An overwrite ring drops side-band as it does samples, with no count. */
	if (accounting->source.sideband && !accounting->evidence->terms.overwrite)
		settle(state, accounting, 0);
	if (accounting->whole && state->lacking.count > lost) {
		finding = result__find(
			result, KIND_SIDEBAND,
			"sampled tasks that are not described: %lu, with %lu side-band records reported lost; the first: %s",
			state->lacking.count, lost, state->lacking.first);
		facts__text(&finding->facts, FACT_LACKS,
			    !state->maps ? "names" :
			    state->names ? "both" :
					   "maps");
		facts__number(&finding->facts, FACT_TASKS, state->lacking.count);
		facts__flag(&finding->facts, FACT_IN_FIRST_FILE, state->in_first_file > lost);
	}
	free(state->sampled.at);
}

static const struct checker sideband = {
	.state_size = sizeof(struct sideband),
	.feed = feed,
	.end_source = end_source,
	.finish = finish,
};
REGISTER(checker, sideband);
