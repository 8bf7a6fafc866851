// SPDX-License-Identifier: GPL-2.0-only
/* Two events on each thread and CPU. Those of one CPU share a ring. */
#include <perf/cpumap.h>
#include <perf/evlist.h>
#include <perf/evsel.h>
#include <perf/threadmap.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "reference/parts.h"

static void *must(void *allocated)
{
	if (!allocated)
		die(EXIT_BROKEN, "out of memory");
	return allocated;
}

/* Events that share a ring must agree on its direction and its clock. */
static struct perf_event_attr common_attr(const struct reference_options *options)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = PERF_TYPE_SOFTWARE,
		.sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU,
		/* Never with PERF_FORMAT_GROUP, which can zero an inherited event's lost count. */
		.read_format = PERF_FORMAT_ID | (options->no_totals ? 0 : PERF_FORMAT_LOST),
		.sample_id_all = true,
		.disabled = true,
		.enable_on_exec = options->command.len && !options->disabled,
		.inherit = !options->no_inherit,
		.exclude_kernel = true,
		.exclude_hv = true,
		.write_backward = options->overwrite,
		.use_clockid = options->raw_clock,
		.clockid = options->raw_clock ? CLOCK_MONOTONIC_RAW : 0,
	};
}

static void describe(struct events *events, const struct reference_options *options, u64 tracepoint)
{
	struct perf_event_attr tracker = common_attr(options), sampler = tracker;

	tracker.config = options->group ? PERF_COUNT_SW_ALIGNMENT_FAULTS : PERF_COUNT_SW_DUMMY;
	tracker.comm = tracker.mmap = tracker.task = true;
	/* What a launched command maps at exec is needed later, even if sampling starts later. */
	tracker.enable_on_exec = options->command.len > 0;

	sampler.type = tracepoint ? PERF_TYPE_TRACEPOINT : PERF_TYPE_SOFTWARE;
	sampler.config = tracepoint ? tracepoint : PERF_COUNT_SW_PAGE_FAULTS;
	sampler.sample_type |= PERF_SAMPLE_ADDR | (tracepoint ? PERF_SAMPLE_RAW : 0);
	sampler.sample_period = options->period;
	sampler.exclude_kernel = sampler.exclude_hv = !tracepoint;

	events->list = must(perf_evlist__new());
	events->tracker = must(perf_evsel__new(&tracker));
	events->sampler = must(perf_evsel__new(&sampler));
	perf_evlist__add(events->list, events->tracker);
	perf_evlist__add(events->list, events->sampler);
	if (options->group)
		perf_evlist__set_leader(events->list);
}

static struct perf_thread_map *thread_map(pid_t *threads, size_t count)
{
	return must(perf_thread_map__new_array((int)count, threads));
}

/*
 * Opens an anchor, an event that is not inherited, on each thread, and drops those
 * that refuse it for being dead: /proc still lists a thread that is half way out.
 * Without an anchor, the kernel may swap a thread's events with its child's copies
 * of them. A member would then find its leader on another task, or dead with it;
 * and a copy that was made too early to be enabled could stay with the thread.
 */
static struct perf_evlist *anchor_the_living(pid_list *threads)
{
	struct perf_event_attr attr = { PERF_TYPE_SOFTWARE, sizeof(attr), PERF_COUNT_SW_DUMMY,
					.disabled = true, .exclude_kernel = true };
	struct perf_evlist *anchors = must(perf_evlist__new());
	size_t living = 0;

	vec_for_each(thread, threads) {
		struct perf_thread_map *map = thread_map(thread, 1);
		struct perf_evsel *anchor = must(perf_evsel__new(&attr));

		perf_evlist__add(anchors, anchor);
		if (perf_evsel__open(anchor, NULL, map) != -ESRCH)
			threads->at[living++] = *thread;
		perf_thread_map__put(map);
	}
	threads->len = living;
	return anchors;
}

static int open_once(struct events *events, const struct reference_options *options, u64 tracepoint)
{
	struct perf_thread_map *map = thread_map(events->threads.at, events->threads.len);
	int err;

	describe(events, options, tracepoint);
	perf_evlist__set_maps(events->list, events->cpus, map);
	perf_thread_map__put(map);
	err = perf_evlist__open(events->list);
	if (err)
		perf_evlist__delete(events->list);
	return err;
}

/*
 * A thread that dies meanwhile makes an open fail with ESRCH; or with ENODEV, if
 * its group's leader was open already. Patching up the table of descriptors is
 * how members end up under the wrong leader. So all is closed, and opened again
 * without the dead. The list shrinks each time, so this ends.
 */
static void open_all(struct events *events, const struct reference_options *options, u64 tracepoint)
{
	int err = 0;

	do {
		size_t before = events->threads.len;

		perf_evlist__delete(events->anchors);
		events->anchors = anchor_the_living(&events->threads);
		if (!events->threads.len)
			die(EXIT_FINDING, "cannot attach: the target has no living thread");
		if (err && events->threads.len == before)
			die(EXIT_FINDING, "cannot open %s: %s", options->event, strerror(-err));
		err = open_once(events, options, tracepoint);
	} while (err);
}

/* An anchor gives a count alone; the others give their id too. */
static bool is_anchor(int fd)
{
	u64 values[3];

	return read(fd, values, sizeof(values)) == sizeof(u64);
}

/* libperf has no public call to filter, to pause, or to poll along with other descriptors. */
static void find_descriptors(struct events *events)
{
	size_t expected = 2 * events->threads.len * (size_t)perf_cpu_map__nr(events->cpus);
	struct strv names __strv = {};
	u64 fd;

	dir__list("/proc/self/fd", &names);
	strv_for_each(name, &names) {
		char *path __free = xasprintf("/proc/self/fd/%s", name);
		char kind[32] = "";

		if (readlink(path, kind, sizeof(kind) - 1) > 0 &&
		    streq(kind, "anon_inode:[perf_event]") && text__to_u64(name, &fd) &&
		    !is_anchor((int)fd))
			*vec_push(&events->fds) = (int)fd;
	}
	if (events->fds.len != expected)
		die(EXIT_FINDING, "cannot find the descriptors of its events in /proc/self/fd");
}

/* The trackers, which are half of the events, are no tracepoints and refuse it. */
static void set_filter(const struct events *events, const char *filter)
{
	size_t accepted = 0;

	vec_for_each(fd, &events->fds)
		accepted += !ioctl(*fd, PERF_EVENT_IOC_SET_FILTER, filter);
	if (accepted != events->fds.len / 2)
		die(EXIT_FINDING, "cannot set the filter %s", filter);
}

void events__attach(struct events *events, const struct reference_options *options, u64 tracepoint,
		    const pid_list *threads)
{
	events->cpus = must(perf_cpu_map__new(NULL));
	events->threads = *threads;
	open_all(events, options, tracepoint);
	find_descriptors(events);
	if (options->filter)
		set_filter(events, options->filter);
	/* libperf maps a backward ring read-only, which is what lets the kernel overwrite it. */
	if (perf_evlist__mmap(events->list, (int)options->pages))
		die(EXIT_FINDING, "cannot map rings of %" PRIu64 " pages: %s", options->pages,
		    strerror(errno));
	vec_for_each(fd, &events->fds)
		*vec_push(&events->polls) = (struct pollfd){ *fd, options->overwrite ? 0 : POLLIN };
}

void events__start(struct events *events, const struct reference_options *options)
{
	/* A launched command's events are enabled by its exec. */
	if (!options->command.len && !options->disabled)
		events__switch(events, true);
	/* Last, since a group starts when its leader does. */
	if (!options->command.len && perf_evsel__enable(events->tracker))
		die(EXIT_FINDING, "cannot enable the events: %s", strerror(errno));
	perf_evlist__delete(events->anchors);
	events->anchors = NULL;
}

/* The tracker stays on: tasks that are born while sampling is off may be sampled later. */
void events__switch(const struct events *events, bool on)
{
	if (on ? perf_evsel__enable(events->sampler) : perf_evsel__disable(events->sampler))
		die(EXIT_FINDING, "cannot switch sampling: %s", strerror(errno));
}

void events__pause(const struct events *events, bool paused)
{
	vec_for_each(fd, &events->fds) {
		if (ioctl(*fd, PERF_EVENT_IOC_PAUSE_OUTPUT, (unsigned long)paused))
			die(EXIT_FINDING, "cannot pause a ring: %s", strerror(errno));
	}
}

u64 events__lost(const struct events *events, struct perf_evsel *event)
{
	struct perf_counts_values counts;
	u64 lost = 0;

	for (int cpu = 0; cpu < (int)perf_cpu_map__nr(events->cpus); cpu++) {
		for (int thread = 0; thread < (int)events->threads.len; thread++) {
			if (perf_evsel__read(event, cpu, thread, &counts))
				die(EXIT_FINDING, "cannot read a lost count: %s", strerror(errno));
			lost += counts.lost;
		}
	}
	return lost;
}
