/* SPDX-License-Identifier: GPL-2.0-only */
/* The argument of perf's -e: events and groups of them, with terms and modifiers. */
#ifndef PERF_EVENT_LIST_H
#define PERF_EVENT_LIST_H
#include "base/text.h"

/* Its texts last. */
struct named_event {
	const char *name;      /* as written: "cs", "sched:sched_switch", "cpu" */
	const char *terms;     /* "period=1,call-graph=fp", or "" */
	const char *modifiers; /* its own and its group's, or "" */
	bool is_member;	       /* of a group, and not its leader */
};

typedef VEC(struct named_event) event_list;

/* Appends to the list. */
void event_list__parse(event_list *events, const char *argument);
/* A term's value, as a lasting text; "" for a term with none; NULL if it is absent. */
const char *named_event__term(const struct named_event *event, const char *term);
/* Whether it is one tracepoint, and no pattern, breakpoint or probe. */
bool named_event__is_tracepoint(const struct named_event *event);

#endif
