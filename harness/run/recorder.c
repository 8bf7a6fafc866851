// SPDX-License-Identifier: GPL-2.0-only
/* The recorder's side of the run: start, ready, catch up, stop. */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

#include "base/proc/tasks.h"

#include "run/oracle.h"
#include "run/run.h"

#define LOG_LIMIT (16 << 20)

static void make_pipe(struct run *run, int *reading, int *writing)
{
	int ends[2];

	run__must(run, pipe2(ends, O_CLOEXEC) ? -errno : 0, "pipe");
	*reading = ends[0];
	*writing = ends[1];
}

static int create(struct run *run, const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);

	if (fd < 0)
		run__abandon(run, VERDICT_BROKEN, "cannot create %s: %m", path);
	return fd;
}

const char *run__open_control(struct run *run)
{
	int *theirs = run->spawn.keep;

	if (!theirs[0]) {
		make_pipe(run, &theirs[0], &run->control);
		make_pipe(run, &run->ack, &theirs[1]);
	}
	return text__keepf("fd:%d,%d", theirs[0], theirs[1]);
}

static void connect_streams(struct run *run)
{
	struct spawn *spawn = &run->spawn;
	int from_recorder;

	/* Live tools quit at the end of their input, so it stays open. */
	make_pipe(run, &spawn->in, &run->keys);
	spawn->err = create(run, run->log);
	if (run->plan->destination.where != TO_PIPE) {
		spawn->out = create(run, run->printed);
		return;
	}
	make_pipe(run, &from_recorder, &spawn->out);
	run->pump = pump__start(from_recorder, create(run, run->output));
	if (!run->pump)
		run__abandon(run, VERDICT_BROKEN, "cannot read the pipe: %m");
}

static bool says_ready(void *context)
{
	struct run *run = context;
	const char *const paths[] = { run->log, run->printed };
	bool ready = child__wait(&run->recorder, 0);

	for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
		char *text __free = file__read(paths[i], LOG_LIMIT, NULL);

		ready |= text__matches(text, run->plan->control.ready_pattern);
	}
	return ready;
}

void run__start_recorder(struct run *run)
{
	const struct plan *plan = run->plan;
	double began;
	struct spawn *spawn = &run->spawn;

	connect_streams(run);
	spawn->traced = plan__is_traced(plan);
	oracles__call(before_start, run);
	began = clock__now();
	run__must(run, child__spawn(&run->recorder, spawn), "cannot start %s", spawn->argv.at[0]);
	close(spawn->in);
	close(spawn->out);
	close(spawn->err);
	for (size_t i = 0; i < ARRAY_SIZE(spawn->keep) && spawn->keep[i]; i++)
		close(spawn->keep[i]);
	if ((spawn->traced && tracer__run(&run->tracer, &run->recorder, run__deadline(run))) ||
	    (plan->control.ready_pattern &&
	     (!deadline__await(run__deadline(run), says_ready, run) || run->recorder.ended)))
		run__give_up_on(run, "start recording");
	oracles__call(started, run);
	if (plan->control.pings)
		run__command(run, "ping");
	/* An old perf stat starts its program first, and its counters after it. */
	if (plan->terms.runs)
		run__await_idle(run);
	if (run__is_over(run))
		return;
	run->state = RUN_RECORDING;
	run->was_ready = true;
	run__observe(run, ending, .was_ready = true, .seconds_to_start = clock__now() - began);
	oracles__call(ready, run);
}

static bool has_begun_run(void *context)
{
	struct run *run = context;
	char *text __free = file__read(run->printed, LOG_LIMIT, NULL);
	u64 lines = 0;

	for (const char *at = text; at && (at = strchr(at, '\n')); at++)
		lines++;
	return lines > run->runs || run__has_ended(run);
}

void run__next_run(struct run *run)
{
	if (run->runs + 1 >= run->plan->terms.runs || run__is_over(run))
		return;
	run->runs++;
	dprintf(run->keys, "\n");
	if (!deadline__await(run__deadline(run), has_begun_run, run))
		run__give_up_on(run, "start recording");
	run__await_idle(run);
}

void run__checkup(struct run *run)
{
	struct holdings held;

	tasks__holdings(run->recorder.pid, &held);
	if (run__is_over(run) || !held.descriptors)
		return;
	run__observe(run, checkup, ledger__total(run->ledger), held.resident_kb, held.descriptors);
	if (!run->checkups++)
		oracles__call(caught_up, run);
}

void run__ask_to_stop(struct run *run, int signal)
{
	const struct control *control = &run->plan->control;

	if (!run__is_recording(run))
		return;
	oracles__call(before_stop, run);
	run__read_kernel_loss(run);
	if (!signal && run->plan->terms.launches) {
		run__end_workload(run);
	} else if (!signal && control->stop_keys) {
		dprintf(run->keys, "%s", control->stop_keys);
	} else if (!signal && control->pings && run->control >= 0 && !control->stop_signal) {
		dprintf(run->control, "stop\n");
	} else {
		signal = signal ? signal : control->stop_signal ? control->stop_signal : SIGINT;
		child__signal(&run->recorder, signal);
	}
	run__note_stop(run, signal);
}

void run__close_pipe(struct run *run)
{
	if (run->pump)
		run__must(run, pump__close(run->pump), "cannot write %s", run->output);
	run->pump = NULL;
}

void run__await_end(struct run *run)
{
	run__await_exit(run);
	child__kill(&run->recorder);
	run->state = MAX(run->state, RUN_ENDED);
	run__observe(run, ending, .status = run->recorder.status);
	run__observe(run, course, .tasks_ended = run->plan->terms.launches || run->execs);
	oracles__call(ended, run);
	run__close_pipe(run);
}
