// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/trace/trace.h"

#define SORTED_MS 1000

REGISTER_OBSERVATION(prototype, .is_list = true, .required = "call");
REGISTER_OBSERVATION(bpf_programs);
FACT(BPF_FORBIDDEN, "bpf-forbidden", FLAG, "perf trace has BPF programs, and could not load them");

static bool begin(void *state, struct judge *judge)
{
	return scripted__ran(judge, TRACE_TOOL);
}

static bool asks_for_any(const struct tracing *tracing)
{
	vec_for_each(call, &tracing->made.calls) {
		if (call->kind != CALL_NAMING && calls__presence(tracing, call) == ALWAYS_SHOWN)
			return true;
	}
	return false;
}

/* The script "moves" reads the clock before and after its child, whose calls are in two rings. */
static bool outlasts_sorting(const struct tracing *tracing)
{
	bool has_moved = false;
	u64 before = 0;

	vec_for_each(call, &tracing->made.calls) {
		if (call->kind == CALL_CLOCK && has_moved)
			return (double)(call->nanoseconds - before) / NS_PER_MS +
				       tracing->made.tick_ms >
			       SORTED_MS;
		if (call->kind == CALL_CLOCK)
			before = call->nanoseconds;
		has_moved |= streq(call->name, "sched_setaffinity");
	}
	return false;
}

/* A program that perf starts has two tasks at least, so a line must say whose call it shows. */
static bool names_no_task(const struct tracing *tracing)
{
	vec_for_each(shown, &tracing->shown.calls) {
		if (shown->tid)
			return false;
	}
	return tracing->shown.calls.len && tracing->request.shows_calls &&
	       !tracing->request.attaches;
}

static void judge_calls(void *state, struct judge *judge)
{
	const struct bpf_programs *programs = evidence__one(judge->evidence, bpf_programs);
	char *printed __free = scripted__read(judge, "trace.out");
	struct tracing *tracing = state;
	struct result *result = judge->result;
	const char *unread;

	tracing->judge = judge;
	facts__flag(&result->facts, FACT_BPF_FORBIDDEN, programs->are_forbidden);
	if (!scripted__judge_endings(judge))
		return;
	if (request__read(&tracing->request, &judge->evidence->scenario) ||
	    !made__parse(&tracing->made, scripted__read(judge, TRACE_LOG)) ||
	    !asks_for_any(tracing)) {
		result__conclude(result, VERDICT_BROKEN,
				 "the program logged no call that perf must show");
		return;
	}
	if (tracing->request.is_sorted && outlasts_sorting(tracing)) {
		result__conclude(
			result, VERDICT_SKIP,
			"this machine is too busy: perf sorts only the last second of events, and the script took longer");
		return;
	}
	unread = shown__parse(&tracing->shown, scripted__read(judge, TRACE_OUTPUT));
	if (unread) {
		judge__cannot_read(judge, "perf trace", unread);
		return;
	}
	if (*printed)
		tracing__wrong(tracing, (struct wrong){ "stdout", printed },
			       "it prints beside its --output");
	if (names_no_task(tracing)) {
		tracing__wrong(tracing, (struct wrong){ "no-task", tracing->shown.calls.at->line },
			       "no line says which task made its call");
	} else {
		calls__check(tracing);
		summary__check(tracing);
	}
	/* perf gives no task that is born later a ring for its BPF programs. */
	if (tracing->request.augments && tracing->request.attaches &&
	    tracing->request.shows_calls && !tracing->strings)
		result__conclude(result, VERDICT_BROKEN,
				 "perf shows no string, so its BPF programs did not run");
	result__note(result, "the program made %zu calls", tracing->made.calls.len);
	result->judged = true;
}

static void release(void *state)
{
	struct tracing *tracing = state;

	made__free(&tracing->made);
	shown__free(&tracing->shown);
	strv__free(&tracing->reported);
	strv__free(&tracing->named);
	strv__free(&tracing->numeric);
}

static const struct oracle trace = {
	.name = "trace",
	.summary =
		"each argument, result, error, time and sum that perf trace shows, against a script of system calls",
	.commands = "trace",
	.state_size = sizeof(struct tracing),
	.begin = begin,
	.judge = judge_calls,
	.release = release,
};
REGISTER(oracle, trace);
