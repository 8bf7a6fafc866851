/* SPDX-License-Identifier: GPL-2.0-only */
/* How the parts of the reference recorder fit together. */
#ifndef REFERENCE_PARTS_H
#define REFERENCE_PARTS_H

#include <linux/perf_event.h>
#include <poll.h>

#include "base/proc/tasks.h"
#include "reference/reference.h"

/* target.c */
struct target {
	pid_list processes, threads;
	pid_t child; /* if it was launched */
	int gate;    /* the child waits for a byte from here */
};

/* Lists the threads of the processes, or starts the command and holds it before its exec. */
void target__find(struct target *target, const struct reference_options *options);
void target__release(struct target *target);
/* Ends a launched child, if it has not ended by itself. */
void target__finish(struct target *target);

/* lines.c */
#define MOST_VALUES 16

struct field {
	const char *name;
	u32 offset, width, count;
};

/* Where the fields that are to be printed lie in a tracepoint's raw data. */
struct layout {
	u64 tracepoint; /* its id; 0 for page faults */
	VEC(struct field) fields;
};

enum line_kind {
	LINE_SAMPLE,
	LINE_LOST,
	LINE_TOTAL,
	LINE_OTHER_TOTAL,
	LINE_FORK,
	LINE_COMM,
	LINE_MMAP,
	LINE_OTHER,
};

struct line {
	enum line_kind kind;
	u32 pid, tid, parent;
	u32 cpu, size; /* size is 0 unless it came from a ring */
	u64 time, count;
	u64 values[MOST_VALUES];
	const char *name;
};

struct printer {
	FILE *out;
	struct layout layout;
};

void layout__load(struct layout *layout, const struct reference_options *options);
void line__decode(struct line *line, const struct layout *layout,
		  const struct perf_event_header *record);
void line__print(const struct line *line, const struct printer *printer);

/* events.c */
struct events {
	struct perf_evlist *list, *anchors;
	struct perf_evsel *tracker; /* takes the side-band records, and so their loss */
	struct perf_evsel *sampler;
	struct perf_cpu_map *cpus;
	pid_list threads; /* that were alive to be opened */
	VEC(int) fds;
	VEC(struct pollfd) polls;
};

/* Opens and maps the events, disabled, on those of the threads that live to see it. */
void events__attach(struct events *events, const struct reference_options *options, u64 tracepoint,
		    const pid_list *threads);
void events__start(struct events *events, const struct reference_options *options);
void events__switch(const struct events *events, bool on);
/* While the rings are paused the kernel writes nothing to them. */
void events__pause(const struct events *events, bool paused);
/* All that one of the two events has lost, whether a ring has announced it or not. */
u64 events__lost(const struct events *events, struct perf_evsel *event);

/* defects.c: the places at which a defect can get in. Without one, none is set. */
struct defect {
	const char *name;
	void (*configure)(struct reference_options *options);
	void (*attached)(struct events *events);
	void (*print)(const struct line *line, const struct printer *printer);
	void (*after_round)(struct events *events);
	const char *(*hear)(const char *command);
	void (*before_exit)(void);
};

/* With a NULL name, the defect that does nothing. Exits if the name is unknown. */
const struct defect *defect__find(const char *name);

#endif
