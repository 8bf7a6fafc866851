/* SPDX-License-Identifier: GPL-2.0-only */
/* perf trace, against the log of a program that makes scripted system calls. */
#ifndef TRACE_TRACE_H
#define TRACE_TRACE_H

#include "oracles/trace/log.h"
#include "tools/perf/scripted.h"

#define TRACE_TOOL "trace-calls"
#define TRACE_SCRIPT_KEY "trace-script"
#define TRACE_MODE_KEY "trace-mode"
#define TRACE_OUTPUT "calls.out"
#define CALL_ARGUMENTS 6
#define NS_PER_MS 1e6
/* perf prints milliseconds with three decimals. */
#define ROUNDING_MS 0.001

/* The names of a call's arguments, between spaces, as the kernel's tracepoint for it has them. */
OBSERVATION(prototype, (const char *, call) (const char *, arguments));
/* Made of a perf that has BPF programs. */
OBSERVATION(bpf_programs, (bool, are_forbidden));

/* request.c: what the scenario asks perf to show. */

struct request {
	const char *events, *filter;
	double least_ms;
	u64 most_lines, most_rows;
	bool attaches, replays, augments;
	bool shows_calls, shows_summary, shows_errnos, shows_total, only_failures, shows_faults;
	bool shows_cpu, shows_zeros, is_sorted, hides_comm, hides_names, hides_times, full_times;
	const char *new_option; /* one that a sound perf may lack */
};

/* Fails on an option whose effect we do not know. */
int request__read(struct request *request, const struct scenario *scenario);
bool request__selects(const struct request *request, const char *call);
/* Whether it asks for the tracepoints of single calls, which perf shows without a result. */
bool request__is_of_tracepoints(const struct request *request);

/* made.c: the program's log. */

struct passed {
	u64 value;
	enum argument_kind kind;
	bool is_optional;
	const char *detail, *spelling;
};

struct made_call {
	u32 tid;
	const char *comm, *name, *result_family;
	enum call_kind kind;
	u64 nanoseconds;
	s64 result;
	struct passed arguments[CALL_ARGUMENTS];
	const struct shown_call *shown; /* once it has been found */
};

struct constant {
	const char *family, *name, *brief;
	u64 value;
};

struct made {
	char *text;
	u32 first_pid, actor, cpu;
	double span_ms, tick_ms;
	VEC(struct constant) constants;
	VEC(struct made_call) calls;
};

/* Takes the text over. False if the log is not whole. */
bool made__parse(struct made *made, char *text);
void made__free(struct made *made);
/* By its full name or its brief one; NULL if the family has none such. */
const struct constant *made__constant(const struct made *made, const char *family,
				      const char *name);
/* The last call of a task; NULL if it is none of the program's. */
const struct made_call *made__last(const struct made *made, u32 tid);

/* shown.c: what perf printed. */

struct shown_call {
	const char *line, *comm, *name;
	const char *arguments, *result; /* NULL if its entry or its return is not shown */
	u32 tid;			/* 0 if it is not shown, and so are these if negative: */
	double start_ms, duration_ms;
	int cpu;
};

struct summary_row {
	const char *line, *comm, *name;
	u32 tid; /* 0 in a summary of all tasks */
	u64 calls, errors;
	double total, least, mean, most, deviation;
	char errnos[4096]; /* "ENOENT: 2;" for each */
};

struct shown {
	char *text, *lines;
	VEC(struct shown_call) calls;
	VEC(struct summary_row) rows;
};

/* Takes the text over. Returns the first line that cannot be read, or NULL. */
const char *shown__parse(struct shown *shown, char *text);
void shown__free(struct shown *shown);

/* All that the judging files share. */

struct tracing {
	struct judge *judge;
	struct request request;
	struct made made;
	struct shown shown;
	struct strv reported;	    /* so that one cause gives one finding */
	struct strv named, numeric; /* the arguments that perf has shown so */
	u64 strings;		    /* that it has shown as text */
	bool is_probing;	    /* wrongs are only counted */
	unsigned int wrongs;
};

/* What a finding says. Those that agree in all but the line and the words are one. */
struct wrong {
	const char *what, *line, *argument, *passed, *shown;
	const struct kind *kind; /* NULL for wrong-call */
};

/* wrong.c */
void tracing__wrong(struct tracing *tracing, struct wrong wrong, const char *fmt, ...)
	__printf(3, 4);

/* values.c */

/* NULL if the kernel has no tracepoint for that call. */
const char *tracing__prototype(const struct tracing *tracing, const char *call);
/* Whether the call's arguments meet the request's filter. */
bool values__pass_filter(const struct tracing *tracing, const struct made_call *call);
void values__check(struct tracing *tracing, const struct made_call *call,
		   const struct shown_call *shown);

/* calls.c */

enum presence {
	NEVER_SHOWN,
	MAYBE_SHOWN,
	ALWAYS_SHOWN
};

enum presence calls__presence(const struct tracing *tracing, const struct made_call *call);
/* The bounds of its duration. */
double calls__least_ms(const struct tracing *tracing, const struct made_call *call);
double calls__most_ms(const struct tracing *tracing, const struct made_call *call);
void calls__check(struct tracing *tracing);

/* summary.c */
void summary__check(struct tracing *tracing);

#endif
