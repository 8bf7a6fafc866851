// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <perf/core.h>
#include <perf/evlist.h>
#include <perf/evsel.h>
#include <perf/mmap.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "reference/parts.h"

struct recording {
	const struct reference_options *options;
	const struct defect *defect;
	struct target target;
	struct events events;
	struct printer printer;
	u64 files;	  /* that are finished */
	int control, ack; /* -1 without a peer */
	bool stopping;
};

/* A flag could be set just after the loop had looked at it. A byte in a pipe wakes poll(). */
static int signal_pipe[2];

static void pass_on(int signal)
{
	int saved = errno;
	u8 byte = (u8)signal;
	ssize_t ignored __attribute__((unused)) = write(signal_pipe[1], &byte, 1);

	errno = saved;
}

static void catch_signals(void)
{
	const struct sigaction action = { .sa_handler = pass_on, .sa_flags = SA_RESTART };

	if (pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) || sigaction(SIGINT, &action, NULL) ||
	    sigaction(SIGTERM, &action, NULL) || sigaction(SIGUSR2, &action, NULL))
		die(EXIT_FINDING, "cannot catch signals: %s", strerror(errno));
}

static void put(struct recording *recording, const struct line *line)
{
	(recording->defect->print ? recording->defect->print : line__print)(line,
									    &recording->printer);
}

static void flush(struct recording *recording)
{
	if (fflush(recording->printer.out) || ferror(recording->printer.out))
		die(EXIT_FINDING, "cannot write %s: %s", recording->options->output,
		    strerror(errno));
}

static void spare_other_files(const char *path)
{
	if (!file__is_replaceable(path, "^perftorture-lines "))
		die(EXIT_USAGE, "will not write over %s, which is not a recording of ours", path);
}

static void open_file(struct recording *recording)
{
	const char *path = recording->options->output;
	const struct perf_event_attr *attr = perf_evsel__attr(recording->events.sampler);

	if (!streq(path, "-"))
		spare_other_files(path);
	recording->printer.out = streq(path, "-") ? stdout : fopen(path, "we");
	if (!recording->printer.out)
		die(EXIT_FINDING, "cannot create %s: %s", path, strerror(errno));
	fputs("perftorture-lines 1\n", recording->printer.out);
	if (attr->use_clockid)
		fprintf(recording->printer.out, "clock id=%d\n", attr->clockid);
}

static void close_file(struct recording *recording)
{
	flush(recording);
	if (fclose(recording->printer.out))
		die(EXIT_FINDING, "cannot close %s: %s", recording->options->output,
		    strerror(errno));
}

/* Numbered, since two files can be finished within any tick of a clock. */
static void switch_file(struct recording *recording)
{
	const char *path = recording->options->output;
	char *finished __free = xasprintf("%s.%016" PRIu64, path, ++recording->files);

	close_file(recording);
	spare_other_files(finished);
	if (rename(path, finished))
		die(EXIT_FINDING, "cannot rename %s: %s", path, strerror(errno));
	open_file(recording);
}

/* The kernel tells only of changes. What was there before the tracker is in /proc. */
static void describe_process(struct recording *recording, pid_t pid)
{
	char *link __free = xasprintf("/proc/%d/exe", pid);
	char *program __free = realpath(link, NULL);
	pid_list threads = {};

	if (program)
		put(recording, &(struct line){ LINE_MMAP, (u32)pid, (u32)pid, .name = program });
	tasks__threads(pid, &threads);
	vec_for_each(tid, &threads) {
		char *path __free = xasprintf("/proc/%d/task/%d/comm", pid, *tid);
		char *name __free = file__read(path, 64, NULL);

		if (!name)
			continue;
		text__trim(name);
		put(recording, &(struct line){ LINE_COMM, (u32)pid, (u32)*tid, .name = name });
	}
	free(threads.at);
}

/* Takes all that the ring held, but no more than a ringful: a busy one must not starve the rest. */
static bool read_ring(struct recording *recording, struct perf_mmap *ring)
{
	u64 size = recording->options->pages * (u64)sysconf(_SC_PAGESIZE), taken = 0;
	const struct perf_event_header *record;
	struct line line;

	if (perf_mmap__read_init(ring))
		return false;
	/* libperf joins a record that straddles the end of the ring. */
	while (taken < size && (record = (const void *)perf_mmap__read_event(ring))) {
		taken += record->size;
		line__decode(&line, &recording->printer.layout, record);
		put(recording, &line);
		/* Only now may the kernel write over it. */
		perf_mmap__consume(ring);
	}
	/* For a forward ring, some versions of this would skip what has come meanwhile. */
	if (recording->options->overwrite)
		perf_mmap__read_done(ring);
	return taken;
}

static void read_rings(struct recording *recording)
{
	bool overwrite = recording->options->overwrite, any = false;
	struct perf_mmap *ring;

	if (overwrite)
		events__pause(&recording->events, true);
	perf_evlist__for_each_mmap(recording->events.list, ring, overwrite) any |=
		read_ring(recording, ring);
	if (overwrite)
		events__pause(&recording->events, false);
	if (any)
		fputs("round\n", recording->printer.out);
	flush(recording);
	if (recording->defect->after_round)
		recording->defect->after_round(&recording->events);
}

static void take_signals(struct recording *recording)
{
	u8 signal;

	while (read(signal_pipe[0], &signal, 1) == 1) {
		if (signal != SIGUSR2) {
			recording->stopping = true;
		} else if (recording->options->series) {
			read_rings(recording);
			switch_file(recording);
		}
	}
}

/* A peer that hangs up is no reason to stop recording. */
static void take_command(struct recording *recording)
{
	char text[32] = "", letter = 0;
	const char *command = text;

	for (size_t len = 0; read(recording->control, &letter, 1) == 1 && letter != '\n';) {
		if (len < sizeof(text) - 1)
			text[len++] = letter;
	}
	if (letter != '\n') {
		recording->control = -1;
		return;
	}
	if (recording->defect->hear)
		command = recording->defect->hear(command);
	if (streq(command, "enable") || streq(command, "disable"))
		events__switch(&recording->events, streq(command, "enable"));
	else if (streq(command, "stop"))
		recording->stopping = true;
	else if (!streq(command, "ping"))
		complain("unknown command '%s'", command);
	if (file__write_all(recording->ack, "ack\n", 4))
		recording->control = -1;
}

/* The first "count" polls are the events'. Then come the signals and the control channel. */
static void await_work(struct recording *recording, struct pollfd *polls, size_t count)
{
	bool target_lives = false;

	polls[count] = (struct pollfd){ signal_pipe[0], POLLIN };
	polls[count + 1] = (struct pollfd){ recording->control, POLLIN };
	while (poll(polls, count + 2, -1) < 0) {
		if (errno != EINTR)
			die(EXIT_FINDING, "cannot poll: %s", strerror(errno));
	}
	/* A dead thread's event stays hung up: polled again, it would make this loop spin. */
	for (size_t i = 0; i < count; i++) {
		if (polls[i].revents & (POLLHUP | POLLERR))
			polls[i].fd = -1;
		target_lives |= polls[i].fd >= 0;
	}
	recording->stopping |= !target_lives;
	take_signals(recording);
	if (polls[count + 1].revents)
		take_command(recording);
}

/* Between any two answers on the control channel, every forward ring is read. */
static void follow(struct recording *recording)
{
	size_t count = recording->events.polls.len;
	struct pollfd *polls __free = xcalloc(count + 2, sizeof(*polls));

	memcpy(polls, recording->events.polls.at, count * sizeof(*polls));
	while (!recording->stopping) {
		if (!recording->options->overwrite)
			read_rings(recording);
		await_work(recording, polls, count);
	}
}

/*
 * However the recording ends, the rings may still be full. And a ring announces
 * loss only before its next record, so the last loss shows in the totals alone.
 */
static void finish(struct recording *recording)
{
	struct events *events = &recording->events;

	perf_evlist__disable(events->list);
	read_rings(recording);
	if (!recording->options->no_totals) {
		put(recording,
		    &(struct line){ LINE_TOTAL, .count = events__lost(events, events->sampler) });
		put(recording, &(struct line){ LINE_OTHER_TOTAL,
					       .count = events__lost(events, events->tracker) });
	}
	close_file(recording);
	target__finish(&recording->target);
}

static void open_control(struct recording *recording)
{
	const char *text = recording->options->control;
	char *valid __free = text__grep(text, "^fd:[0-9]{1,6},[0-9]{1,6}$");
	char *comma;

	recording->control = recording->ack = -1;
	if (!text)
		return;
	if (valid) {
		recording->control = (int)strtol(text + strlen("fd:"), &comma, 10);
		recording->ack = (int)strtol(comma + 1, NULL, 10);
	}
	if (fcntl(recording->control, F_SETFD, FD_CLOEXEC) ||
	    fcntl(recording->ack, F_SETFD, FD_CLOEXEC))
		die(EXIT_USAGE, "--control takes two open descriptors, as fd:R,W");
}

static void allow_descriptors(void)
{
	struct rlimit files;

	if (!getrlimit(RLIMIT_NOFILE, &files)) {
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
}

static void start(struct recording *recording)
{
	const struct reference_options *options = recording->options;
	struct events *events = &recording->events;

	open_control(recording);
	layout__load(&recording->printer.layout, options);
	target__find(&recording->target, options);
	catch_signals();
	/* A reader or a peer that has gone shows as a failed write. */
	signal(SIGPIPE, SIG_IGN);
	allow_descriptors();
	events__attach(events, options, recording->printer.layout.tracepoint,
		       &recording->target.threads);
	if (recording->defect->attached)
		recording->defect->attached(events);
	open_file(recording);
	events__start(events, options);
	vec_for_each(pid, &recording->target.processes)
		describe_process(recording, *pid);
	target__release(&recording->target);
}

static __printf(2, 0) int relay(enum libperf_print_level level, const char *fmt, va_list args)
{
	return level <= LIBPERF_WARN ? vfprintf(stderr, fmt, args) : 0;
}

void reference__record(struct reference_options *options)
{
	static struct recording recording;

	recording = (struct recording){ options, defect__find(options->defect) };
	if (recording.defect->configure)
		recording.defect->configure(options);
	libperf_init(relay);
	start(&recording);
	follow(&recording);
	finish(&recording);
	if (recording.defect->before_exit)
		recording.defect->before_exit();
}

const char *reference__lack(void)
{
	return NULL;
}
