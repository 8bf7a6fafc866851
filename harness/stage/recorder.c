// SPDX-License-Identifier: GPL-2.0-only
/* The recorder's side of the stage: start, ready, catch up, stop. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "proc/tasks.h"
#include "stage/stage.h"
#include "util/clock.h"
#include "util/file.h"

#define LOG_LIMIT (16 << 20)
/*
 * CPU time, so that load cannot bring it on. A recorder that has answered two
 * pings has nothing left to do. Any other may still have its rings to work off.
 */
#define SPIN_SECONDS_DRAINED 0.2
#define SPIN_SECONDS_BACKLOG 1.0     /* for the symbols that a first event makes it load */
#define SPIN_SECONDS_PER_EVENT 0.001 /* fifty times what perf trace takes to print one */
#define SPIN_SECONDS_MOST 10.0
/* For one that only copies them. Even with stacks of 8 KB, that is under 30 MB a second. */
#define COPY_SECONDS_PER_EVENT 0.0003
/* One pause of a virtual CPU can be charged to the recorder whole. A spin shows look after look. */
#define SPIN_LOOKS 12
#define LOOK_MS 100

static void make_pipe(struct stage *stage, int *reading, int *writing)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		stage__abandon(stage, VERDICT_BROKEN, "pipe: %s", strerror(errno));
	*reading = ends[0];
	*writing = ends[1];
}

static int create(struct stage *stage, const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);

	if (fd < 0)
		stage__abandon(stage, VERDICT_BROKEN, "cannot create %s: %s", path,
			       strerror(errno));
	return fd;
}

const char *stage__open_control(struct stage *stage)
{
	int *theirs = stage->spawn.keep;
	char text[32];

	if (!theirs[0]) {
		make_pipe(stage, &theirs[0], &stage->control);
		make_pipe(stage, &stage->ack, &theirs[1]);
	}
	snprintf(text, sizeof(text), "fd:%d,%d", theirs[0], theirs[1]);
	return text__keep(text);
}

int stage__shed_privilege(void *unused)
{
	/* Root gets its capabilities anew at exec, from the bounding set. */
	for (unsigned long capability = 0; !prctl(PR_CAPBSET_DROP, capability); capability++)
		;
	return errno == EINVAL ? 0 : -errno;
}

void stage__give_up_on(struct stage *stage, const char *what)
{
	if (!stage->over && !child__wait(&stage->recorder, 0))
		stage->history.ending.hung = what;
	stage->over = true;
}

static void connect_streams(struct stage *stage)
{
	struct spawn *spawn = &stage->spawn;
	int from_recorder;

	/* Live tools quit at the end of their input, so it stays open. */
	make_pipe(stage, &spawn->in, &stage->keys);
	spawn->err = create(stage, stage->log);
	if (!stage->habits.pipe_output) {
		spawn->out = create(stage, stage->printed);
		return;
	}
	make_pipe(stage, &from_recorder, &spawn->out);
	stage->pump = pump__start(from_recorder, create(stage, stage->output));
	if (!stage->pump)
		stage__abandon(stage, VERDICT_BROKEN, "cannot read the pipe: %s", strerror(errno));
}

static bool says_ready(void *context)
{
	struct stage *stage = context;
	const char *const paths[] = { stage->log, stage->printed };
	bool ready = child__wait(&stage->recorder, 0);

	for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
		char *text __free = file__read(paths[i], LOG_LIMIT, NULL);
		char *line __free = text__grep(text, stage->habits.ready_pattern);

		ready |= line != NULL;
	}
	return ready;
}

bool stage__is_quitting(const struct stage *stage)
{
	const char *pattern = stage->habits.quit_pattern;
	char *log __free = pattern ? file__read(stage->log, LOG_LIMIT, NULL) : NULL;
	char *line __free = log ? text__grep(log, pattern) : NULL;

	return line;
}

void stage__start_recorder(struct stage *stage)
{
	const struct habits *habits = &stage->habits;
	struct spawn *spawn = &stage->spawn;
	int err;

	connect_streams(stage);
	spawn->traced = stage->tracer.at_open || (!habits->control && !habits->ready_pattern);
	err = child__spawn(&stage->recorder, spawn);
	if (err == -EPERM && spawn->traced)
		stage__abandon(stage, VERDICT_SKIP,
			       "needs ptrace, which this machine forbids; try --vm");
	if (err)
		stage__abandon(stage, VERDICT_BROKEN, "cannot start %s: %s", spawn->argv.at[0],
			       strerror(-err));
	close(spawn->in);
	close(spawn->out);
	close(spawn->err);
	for (size_t i = 0; i < ARRAY_SIZE(spawn->keep) && spawn->keep[i]; i++)
		close(spawn->keep[i]);
	if ((spawn->traced &&
	     tracer__run(&stage->tracer, &stage->recorder, stage__patience(stage))) ||
	    (habits->ready_pattern &&
	     (!deadline__await(stage__patience(stage), says_ready, stage) ||
	      stage->recorder.ended)))
		stage__give_up_on(stage, "start recording");
	if (habits->control)
		stage__command(stage, "ping");
	stage->history.ending.was_ready = !stage->over;
}

/* Waits as poll() would, but not for a recorder that has had the CPU time to copy it all again. */
static bool await_answer(struct stage *stage, struct pollfd ready[2], double deadline)
{
	double events = (double)ledger__total(stage->ledger);
	double budget =
		clock__slowdown() * (2 * SPIN_SECONDS_BACKLOG + events * COPY_SECONDS_PER_EVENT);
	/* Of a recorder that spins anyway, CPU time says nothing. */
	bool telling = stage->history.ending.was_ready && stage->habits.only_copies &&
		       stage->history.ending.spun <= 0;
	struct activity first = {}, now = {};

	for (unsigned int looks = 0; poll(ready, 2, MIN(deadline__ms_left(deadline), LOOK_MS)) <= 0;
	     looks++) {
		tasks__activity(stage->recorder.pid, looks ? &now : &first);
		if (!deadline__ms_left(deadline) || (telling && looks >= SPIN_LOOKS &&
						     now.cpu_seconds - first.cpu_seconds > budget))
			return false;
	}
	return true;
}

void stage__command(struct stage *stage, const char *command)
{
	struct pollfd ready[] = { { stage->ack, POLLIN }, { stage->recorder.pidfd, POLLIN } };
	double deadline = stage__patience(stage);
	char answer[16];

	if (stage->over)
		return;
	dprintf(stage->control, "%s\n", command);
	while (await_answer(stage, ready, deadline)) {
		if (ready[0].revents && read(stage->ack, answer, sizeof(answer)) > 0)
			return;
		if (ready[1].revents)
			break;
		/* It has closed the channel, so it is on its way out. */
		ready[0].fd = -1;
	}
	stage__give_up_on(stage, stage->history.ending.was_ready ? "answer on its control channel" :
								   "start recording");
}

struct vigil {
	struct stage *stage;
	struct activity first, last;
	double budget;
	u64 wakings; /* that it must have had since the first look */
	unsigned int busy_looks;
};

static bool is_idle(void *context)
{
	struct vigil *vigil = context;
	struct stage *stage = vigil->stage;
	struct activity before = vigil->last, *now = &vigil->last;

	tasks__activity(stage->recorder.pid, now);
	if (child__wait(&stage->recorder, 0)) {
		stage->over = true;
		return true;
	}
	/* Threads are looked at one by one, so one look alone could miss work being handed on. */
	if (now->threads && now->asleep == now->threads && before.asleep == before.threads &&
	    now->leader_sleeps >= vigil->first.leader_sleeps + vigil->wakings &&
	    (now->switches == before.switches || stage->habits.wakes_on_timer))
		return true;
	vigil->busy_looks += now->cpu_seconds > before.cpu_seconds;
	if (now->cpu_seconds - vigil->first.cpu_seconds < vigil->budget ||
	    vigil->busy_looks < SPIN_LOOKS)
		return false;
	stage->history.ending.spun = now->cpu_seconds - vigil->first.cpu_seconds;
	return true;
}

static double backlog_seconds(const struct stage *stage)
{
	double unread = (double)(ledger__total(stage->ledger) - stage->caught_up_at);
	bool copies = stage->habits.only_copies;
	/* One that has been seen to spin has long since started up. */
	double least = stage->history.ending.spun > 0 ? SPIN_SECONDS_DRAINED : SPIN_SECONDS_BACKLOG;

	/* It would use up any budget, and has no more to copy than its rings hold. */
	if (copies && stage->history.ending.spun > 0)
		return least;
	return MIN(least + unread * (copies ? COPY_SECONDS_PER_EVENT : SPIN_SECONDS_PER_EVENT),
		   SPIN_SECONDS_MOST);
}

static void await_idle(struct stage *stage, double budget, u64 wakings)
{
	struct vigil vigil = { stage, .budget = budget * clock__slowdown(), .wakings = wakings };
	double used;

	if (stage->over)
		return;
	tasks__activity(stage->recorder.pid, &vigil.first);
	vigil.last = vigil.first;
	/* On a crowded machine, it can be at work past the deadline and still be within its budget.
	 */
	do {
		used = vigil.last.cpu_seconds;
		if (deadline__await(stage__patience(stage), is_idle, &vigil) ||
		    stage->history.ending.spun > 0)
			return;
	} while (vigil.last.cpu_seconds - used > budget / 8);
	stage__give_up_on(stage, "catch up");
}

void stage__await_idle(struct stage *stage)
{
	await_idle(stage, backlog_seconds(stage), 0);
}

static void type(struct stage *stage, const char *keys)
{
	file__write_all(stage->keys, keys, strlen(keys));
}

void stage__catch_up(struct stage *stage)
{
	const struct habits *habits = &stage->habits;

	if (habits->control) {
		/* Between two answers, it has been through every ring. */
		stage__command(stage, "ping");
		stage__command(stage, "ping");
		if (habits->parallel || stage->history.ending.spun <= 0)
			await_idle(stage,
				   habits->parallel ? backlog_seconds(stage) : SPIN_SECONDS_DRAINED,
				   0);
	} else {
		stage__await_idle(stage);
	}
	if (habits->wakes_on_timer)
		await_idle(stage, backlog_seconds(stage), 1);
	if (habits->refresh_keys) {
		type(stage, habits->refresh_keys);
		stage__await_idle(stage);
	}
	stage->caught_up_at = ledger__total(stage->ledger);
	/* What it was told to leave in a ring is not yet safe from a failure of its output. */
	if (!stage->over && !stage->doomed && !stage->history.holds_back)
		stage->safe_windows = stage->history.windows.len;
}

void stage__checkup(struct stage *stage)
{
	struct holdings held;

	tasks__holdings(stage->recorder.pid, &held);
	if (!stage->over && held.descriptors)
		*vec_push(&stage->history.checkups) =
			(struct checkup){ ledger__total(stage->ledger), held.resident_kb,
					  held.descriptors };
}

void stage__ask_to_stop(struct stage *stage, int signal)
{
	const struct habits *habits = &stage->habits;
	struct ending *ending = &stage->history.ending;

	if (stage->over || ending->asked)
		return;
	stage__read_kernel_loss(stage);
	ending->asked = true;
	if (!signal && habits->launches) {
		stage__end_workload(stage);
	} else if (!signal && habits->stop_keys) {
		type(stage, habits->stop_keys);
	} else if (!signal && habits->control && !habits->stop_signal) {
		dprintf(stage->control, "stop\n");
	} else {
		ending->asked_signal = signal		   ? signal :
				       habits->stop_signal ? habits->stop_signal :
							     SIGINT;
		child__signal(&stage->recorder, ending->asked_signal);
	}
}

static void note_opens(struct stage *stage)
{
	vec_for_each(open, &stage->tracer.opens) {
		*vec_push(&stage->history.opens) = (struct event_open){
			.target = open->target,
			.cpu = open->cpu,
			.group_fd = open->group_fd,
			.leader = open->leader,
			.event = open->config << 8 ^ open->type,
			.result = open->returned ? open->result : -EINTR,
			.closed = open->closed,
		};
	}
}

static bool has_ended_or_spins(void *context)
{
	struct vigil *vigil = context;

	tasks__activity(vigil->stage->recorder.pid, &vigil->last);
	return child__wait(&vigil->stage->recorder, 0) ||
	       vigil->last.cpu_seconds - vigil->first.cpu_seconds > vigil->budget;
}

static bool comes_to_an_end(struct stage *stage)
{
	/* As much work as its whole recording could be, for perf goes through it for build ids. */
	struct vigil vigil = { stage,
			       .budget = clock__slowdown() * (SPIN_SECONDS_BACKLOG +
							      (double)ledger__total(stage->ledger) *
								      SPIN_SECONDS_PER_EVENT) };

	if (stage->habits.seconds_to_end > 0)
		return child__wait(&stage->recorder, deadline__in(stage->habits.seconds_to_end));
	if (stage->history.ending.spun <= 0)
		return child__wait(&stage->recorder, stage__patience(stage));
	/* One that is known to spin need not be watched doing it until the deadline. */
	tasks__activity(stage->recorder.pid, &vigil.first);
	deadline__await(stage__patience(stage), has_ended_or_spins, &vigil);
	return stage->recorder.ended;
}

void stage__await_end(struct stage *stage)
{
	struct ending *ending = &stage->history.ending;
	int err;

	if (!ending->hung && !comes_to_an_end(stage))
		ending->hung = "end";
	child__kill(&stage->recorder);
	stage->over = true;
	ending->status = stage->recorder.status;
	ending->killed_its_child = stage->habits.launches;
	stage->history.tasks_ended |= stage->habits.launches || stage->history.execs;
	ending->log = file__read(stage->log, LOG_LIMIT, NULL);
	if (!ending->log)
		stage__abandon(stage, VERDICT_BROKEN, "cannot read %s: %s", stage->log,
			       strerror(errno));
	note_opens(stage);
	err = stage->pump ? pump__close(stage->pump) : 0;
	if (err)
		stage__abandon(stage, VERDICT_BROKEN, "cannot write %s: %s", stage->output,
			       strerror(-err));
}
