// SPDX-License-Identifier: GPL-2.0-only
#include "run/watch.h"

#include <errno.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "evidence/evidence.h"
#include "proc/follower.h"
#include "proc/tasks.h"
#include "run/watch_output.h"
#include "util/clock.h"
#include "util/file.h"

#define STALL_SECONDS 30
/* Where the kernel keeps no count, a ring that stays full for this long has dropped records. */
#define FULL_TICKS 5
#define SIGNAL_BIT(signal) (1ULL << ((signal)-1))
#define STOP_SIGNALS (SIGNAL_BIT(SIGINT) | SIGNAL_BIT(SIGTERM) | SIGNAL_BIT(SIGCHLD))

static const int passed_on[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR2 };
/* Signals that a process has sent to us, and not the terminal to all of our group. */
static volatile sig_atomic_t sent[ARRAY_SIZE(passed_on)];

struct watching {
	struct watched *watched;
	struct child command;
	struct follower follower;
	struct tap *tap;
	struct watch_output *output;
	struct ending ending;
	const char *lack;
	bool waits; /* the thread that mapped the rings, for events */
	bool stopping, target_ended, ended;
	enum {
		STALL_NONE,
		STALL_DUE,
		STALL_ON
	} stall;
	double stall_deadline;
	unsigned int full_ticks;
	u64 ticks;
	u64 sent_at[ARRAY_SIZE(passed_on)], delivered_at[ARRAY_SIZE(passed_on)]; /* in ticks */
};

static bool may_follow(struct watching *watching, const struct call *call)
{
	const char *lack = call__tracing_lack(call);

	watching->lack = lack ? lack : watching->lack;
	return !lack;
}

static void adopt_recorder(struct watching *watching, pid_t recorder)
{
	char *link __free = xasprintf("/proc/%d/exe", recorder);

	follower__choose(&watching->follower, recorder);
	watching->watched->program = realpath(link, NULL);
	tasks__command_line(recorder, &watching->watched->words);
	watching->ending.was_ready = true;
	watching->lack = NULL;
}

static void begin_stall(struct watching *watching)
{
	if (watching->stall != STALL_DUE || watching->stopping)
		return;
	watching->stall = STALL_ON;
	watching->stall_deadline = deadline__in(STALL_SECONDS);
	follower__hold(&watching->follower, true);
}

static void end_stall(struct watching *watching)
{
	watching->stall = STALL_NONE;
	follower__hold(&watching->follower, false);
}

/*
 * A recorder can stop for causes that we do not see, such as a command on its control channel, and
 * a signal can come when it has already stopped. But one that was waiting for events had not.
 * So what it owes is noted whenever a wait ends, up to the one that a request to stop cuts short.
 */
static void see_wait(struct watching *watching, const struct call *call)
{
	watching->waits = call__waits(call->number) ||
			  (watching->waits && call->number == SYS_restart_syscall);
	if (watching->waits && call->returned && !watching->stopping)
		tap__owe(watching->tap);
	if (watching->waits && !call->returned)
		begin_stall(watching);
}

/* perf ends as its child did, so only the child's own status tells whose a failure is. */
static void see_child_end(struct watching *watching, const struct call *call)
{
	int status;

	if (call->number != SYS_wait4 || !call->returned || call->result <= 0 ||
	    call__peek(call, call->args[1], &status, sizeof(status)) < sizeof(status))
		return;
	if (WIFSIGNALED(status) || WEXITSTATUS(status))
		watching->ending.child_status = status;
}

static bool at_call(void *context, const struct call *call)
{
	struct watching *watching = context;
	struct tap *tap = watching->tap;

	if (!call->returned)
		tap__look(tap);
	tap__see_call(tap, call);
	watch_output__see_call(watching->output, call);
	if (!tap__recorder(tap))
		return may_follow(watching, call);
	if (!watching->follower.chosen)
		adopt_recorder(watching, tap__recorder(tap));
	if (tap__sees_whole_cpus(tap) && !watching->watched->intrusive) {
		watching->lack =
			"it records or changes the whole machine; run with --vm, or allow it with --intrusive";
		kill(tap__recorder(tap), SIGKILL);
	}
	if (call->tid == tap__mapping_thread(tap))
		see_wait(watching, call);
	see_child_end(watching, call);
	if (watching->stall == STALL_DUE && tap__is_being_read(tap))
		begin_stall(watching);
	if (!call->returned && (call->number == SYS_exit_group || call->number == SYS_execve))
		tap__release(tap);
	return true;
}

static void see_request_to_stop(struct watching *watching, int signal)
{
	if (watching->waits) {
		tap__owe(watching->tap);
		tap__owe_losses(watching->tap);
		watching->ending.asked = true;
		watching->ending.asked_signal = signal;
	}
	watching->stopping = true;
	watching->target_ended = signal == SIGCHLD;
	end_stall(watching);
}

static void at_signal(void *context, const siginfo_t *signal)
{
	struct watching *watching = context;
	int number = signal->si_signo;

	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		watching->delivered_at[i] =
			number == passed_on[i] ? watching->ticks : watching->delivered_at[i];
	if (!watching->follower.chosen)
		return;
	if (number < SIGRTMIN && SIGNAL_BIT(number) & STOP_SIGNALS && !watching->stopping)
		see_request_to_stop(watching, number);
}

static void at_end(void *context, int status)
{
	struct watching *watching = context;

	tap__release(watching->tap);
	end_stall(watching);
	watching->ending.status = status;
	watching->ended = true;
}

/* One that was sent to our whole group has reached the command already, within a tick or two. */
static void pass_signals_on(struct watching *watching)
{
	pid_t recorder = watching->ended ? 0 : watching->follower.chosen;

	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++) {
		u64 since = watching->sent_at[i];

		if (sent[i] && !since)
			watching->sent_at[i] = watching->ticks;
		if (!since)
			continue;
		sent[i] = false;
		watching->sent_at[i] = 0;
		if (watching->delivered_at[i] + 2 >= since ||
		    (recorder && tasks__pending_signals(recorder) & SIGNAL_BIT(passed_on[i])))
			continue;
		if (recorder || !watching->command.ended)
			kill(recorder ? recorder : watching->command.pid, passed_on[i]);
	}
}

static bool stall_is_over(struct watching *watching)
{
	watching->full_ticks += tap__has_overflowed(watching->tap);
	return watching->full_ticks >= FULL_TICKS || !deadline__ms_left(watching->stall_deadline) ||
	       tasks__pending_signals(watching->follower.chosen) & STOP_SIGNALS ||
	       tap__targets_are_gone(watching->tap);
}

static void at_tick(void *context)
{
	struct watching *watching = context;

	watching->ticks++;
	tap__look(watching->tap);
	pass_signals_on(watching);
	if (watching->stall == STALL_ON && stall_is_over(watching))
		end_stall(watching);
}

static void note_signal(int signal, siginfo_t *details, void *unused)
{
	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++) {
		if (signal == passed_on[i] && details->si_code != SI_KERNEL)
			sent[i] = true;
	}
}

int watch__run(struct watched *watched)
{
	const struct sigaction noting = { .sa_sigaction = note_signal,
					  .sa_flags = SA_SIGINFO | SA_RESTART };
	const struct spawn spawn = { *watched->command, .traced = true,
				     .unchanged = !watched->no_terminal };
	char *messages __free = xasprintf("%s/" EVIDENCE_MESSAGES, watched->dir);
	char *line __free = strv__quote(watched->command);
	struct watching watching = { watched, .ending.command = line, .ticks = 3,
				     .stall = watched->stall ? STALL_DUE : STALL_NONE };
	struct sigaction before[ARRAY_SIZE(passed_on)];
	int err;

	fflush(NULL);
	err = child__spawn(&watching.command, &spawn);
	if (err)
		return err;
	/* Only now, so that the command has the signals and limits that we were given. */
	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		sigaction(passed_on[i], &noting, &before[i]);
	file__allow_many();
	watching.tap = tap__new(watched->dir);
	watching.output = watch_output__new(watched->dir, messages, watching.tap);
	watching.follower = (struct follower){ at_call, at_signal, at_end, at_tick, &watching };
	follower__run(&watching.follower, &watching.command);
	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		sigaction(passed_on[i], &before[i], NULL);
	child__kill(&watching.command);
	if (!watching.ended)
		watching.ending.status = watching.command.status;
	watching.target_ended |= watching.ended && !watching.stopping;
	watched->streams = watch_output__streams(watching.output);
	watched->records_to_ours = watch_output__goes_to(watching.output, STDOUT_FILENO);
	evidence__put(watched->log, ending, &watching.ending);
	err = watch_output__finish(watching.output, watched->log);
	tap__finish(watching.tap, watched->log);
	if (watching.target_ended)
		evidence__add(watched->log, course, .tasks_ended = true);
	if (watching.lack)
		evidence__add(watched->log, tapping, .lack = watching.lack);
	return err;
}
