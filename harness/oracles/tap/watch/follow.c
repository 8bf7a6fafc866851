// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/watch/follow.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/follower.h"
#include "base/proc/tasks.h"
#include "oracles/tap/observations.h"
#include "oracles/tap/watch/processes.h"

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
	struct watch_processes processes;
	struct watch_process *tapped;	 /* the first to map a ring */
	struct watch_process *attaching; /* the first perf to open an event, until it waits */
	struct utsname machine;		 /* as the kernel last described it to that one */
	struct ending ending;
	const char *lack;
	bool waits; /* the thread that mapped the rings, for events */
	bool stopping, target_ended;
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

static bool is_wanted(void *context, pid_t pid)
{
	return !watch_processes__is_program(&((struct watching *)context)->processes, pid);
}

static void adopt_recorder(struct watching *watching, struct watch_process *process)
{
	process->has_ring = true;
	watching->follower.awaited++;
	follower__ask_again(&watching->follower);
	if (watching->tapped) {
		process->output = watch_output__new(watching->watched->dir, NULL, NULL);
		return;
	}
	watching->tapped = process;
	watching->lack = NULL;
}

static void stop_intruder(struct watching *watching, const struct watch_process *process)
{
	if (watching->watched->intrusive)
		return;
	watching->lack =
		"it records or changes the whole machine; run with --vm, or allow it with --intrusive";
	kill(process->pid, SIGKILL);
}

static void begin_stall(struct watching *watching)
{
	if (watching->stall != STALL_DUE || watching->stopping || !tap__is_whole(watching->tap))
		return;
	watching->stall = STALL_ON;
	watching->stall_deadline = deadline__in(STALL_SECONDS);
	follower__hold(&watching->follower, watching->tapped->pid);
}

static void end_stall(struct watching *watching)
{
	watching->stall = STALL_NONE;
	follower__hold(&watching->follower, 0);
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

static void see_tapped_call(struct watching *watching, const struct call *call)
{
	struct tap *tap = watching->tap;

	tap__see_stop(tap, call);
	if (tap__sees_whole_cpus(tap))
		stop_intruder(watching, watching->tapped);
	if (call->tid == tap__mapping_thread(tap))
		see_wait(watching, call);
	if (call->number == SYS_uname && call->returned && !call->result)
		call__peek(call, call->args[0], &watching->machine, sizeof(watching->machine));
	if (watching->stall == STALL_DUE && tap__is_being_read(tap))
		begin_stall(watching);
	if (!call->returned && (call->number == SYS_exit_group || call->number == SYS_execve))
		tap__release(tap);
}

static void see_other_call(struct watching *watching, struct watch_process *process,
			   const struct call *call, bool mapped)
{
	if (mapped && !process->has_ring)
		adopt_recorder(watching, process);
	if (process->sees_whole_cpus)
		stop_intruder(watching, process);
	if (process->output)
		watch_output__see_call(process->output, call);
}

static void see_attach(struct watching *watching, struct watch_process *process,
		       const struct call *call)
{
	const struct watched *watched = watching->watched;
	bool begins = call->number == SYS_perf_event_open && !watching->tapped &&
		      process != watching->attaching;
	bool is_done = process == watching->attaching &&
		       call->tid == tap__mapping_thread(watching->tap) &&
		       (call__waits(call->number) || call->number == SYS_exit_group);

	if (!process->is_perf || !(begins || is_done))
		return;
	watching->attaching = begins ? process : NULL;
	watched->at_attach(watched->context, process->pid, &process->words, is_done);
}

static bool at_call(void *context, pid_t pid, const struct call *call)
{
	struct watching *watching = context;
	struct watch_process *process = call->number == SYS_perf_event_open ?
						watch_processes__get(&watching->processes, pid) :
						watch_processes__find(&watching->processes, pid);
	bool mapped = process && watch_process__see_call(process, call);

	if (process)
		see_attach(watching, process, call);
	if (watching->tapped && process != watching->tapped) {
		if (process)
			see_other_call(watching, process, call, mapped);
		return !call__tracing_lack(call);
	}
	if (!call->returned)
		tap__look(watching->tap);
	tap__see_call(watching->tap, call);
	watch_output__see_call(watching->output, call);
	if (!tap__recorder(watching->tap))
		return may_follow(watching, call);
	if (!watching->tapped)
		adopt_recorder(watching, watch_processes__get(&watching->processes, pid));
	see_tapped_call(watching, call);
	return true;
}

static void at_exec(void *context, pid_t pid)
{
	watch_processes__see_exec(&((struct watching *)context)->processes, pid);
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

static void at_signal(void *context, pid_t pid, const siginfo_t *signal)
{
	struct watching *watching = context;
	struct watch_process *process = watch_processes__find(&watching->processes, pid);
	int number = signal->si_signo;

	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		watching->delivered_at[i] =
			number == passed_on[i] ? watching->ticks : watching->delivered_at[i];
	if (process)
		watch_process__see_signal(process, signal);
	if (!process || process != watching->tapped)
		return;
	if (number < SIGRTMIN && SIGNAL_BIT(number) & STOP_SIGNALS && !watching->stopping)
		see_request_to_stop(watching, number);
}

static void at_end(void *context, pid_t tid, int status)
{
	struct watching *watching = context;
	struct watch_process *process = watch_processes__find(&watching->processes, tid);

	if (!process)
		return;
	process->ended = true;
	process->status = status;
	watching->follower.awaited -= process->has_ring;
	if (process != watching->tapped)
		return;
	tap__release(watching->tap);
	end_stall(watching);
}

/* The first that is still recording, or 0. */
static pid_t find_recorder(const struct watching *watching)
{
	vec_for_each(each, &watching->processes.all) {
		if ((*each)->has_ring && !(*each)->ended)
			return (*each)->pid;
	}
	return 0;
}

/* One that was sent to our whole group has reached the command already, within a tick or two. */
static void pass_signals_on(struct watching *watching)
{
	pid_t recorder = find_recorder(watching);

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
	       tasks__pending_signals(watching->tapped->pid) & STOP_SIGNALS ||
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

/* The one that was tapped; failing that, the first perf that failed. */
static const struct watch_process *find_subject(const struct watching *watching)
{
	vec_for_each(each, &watching->processes.all) {
		if (watching->tapped ? *each == watching->tapped :
				       watch_process__is_recorder(*each))
			return *each;
	}
	return NULL;
}

static void log_subject(struct watching *watching, const struct watch_process *subject)
{
	struct watched *watched = watching->watched;
	const struct utsname *machine = &watching->machine;
	char *line __free = strv__quote(&subject->words);

	watched->program = subject->program ? xstrdup(subject->program) : NULL;
	strv__extend(&watched->words, subject->words.at);
	watching->ending.was_ready = subject->has_ring;
	watching->ending.status = subject->status;
	watching->ending.child_status = subject->child_status;
	evidence__put(watched->log, launch, &subject->launch);
	evidence__add(watched->log, launch, .is_perf = subject->is_perf);
	evidence__add(watched->log, feature, "cmdline", line);
	if (!*machine->sysname)
		return;
	evidence__add(watched->log, feature, "hostname", machine->nodename);
	evidence__add(watched->log, feature, "os release", machine->release);
	evidence__add(watched->log, feature, "arch", machine->machine);
}

static int log_other(int *log, const struct watch_process *process)
{
	char *line __free = strv__quote(&process->words);
	/* One that was killed, or gave up, need not have finished its file. */
	bool finished = !process->launch.exec_error &&
			(process->status == process->child_status || !process->status ||
			 process->status == SIGINT || process->status == SIGTERM);

	evidence__add(log, other_recorder, line, process->status, process->child_status);
	return process->output ? watch_output__finish(process->output, finished ? log : NULL) : 0;
}

static int log_all(struct watching *watching)
{
	const struct watch_process *subject = find_subject(watching);
	struct watched *watched = watching->watched;
	int err;

	watched->status = watching->ending.status = watching->command.status;
	watched->records = watch_output__has_begun(watching->output);
	watched->streams = watch_output__streams(watching->output);
	watched->records_to_ours = watch_output__goes_to(watching->output, STDOUT_FILENO);
	watched->lack = watching->lack ?: watched->lack;
	if (subject)
		log_subject(watching, subject);
	evidence__add(watched->log, launch, .status = watched->status);
	evidence__put(watched->log, ending, &watching->ending);
	err = watch_output__finish(watching->output, watched->log);
	tap__finish(watching->tap, watched->log);
	vec_for_each(each, &watching->processes.all) {
		if (*each != subject && watch_process__is_recorder(*each))
			err = log_other(watched->log, *each) ?: err;
	}
	if (watching->target_ended || (watching->tapped && !watching->stopping))
		evidence__add(watched->log, course, .tasks_ended = true);
	if (watched->lack)
		evidence__add(watched->log, tapping, .lack = watched->lack);
	return err;
}

static int create_stream(const struct watched *watched, const char *name)
{
	char *path __free = xasprintf("%s/%s", watched->dir, name);

	return watched->no_terminal ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
}

static int start(const struct watched *watched, struct child *command)
{
	int out __close = create_stream(watched, EVIDENCE_STDOUT);
	int err __close = create_stream(watched, EVIDENCE_STDERR);
	const struct spawn spawn = { *watched->command, .out = MAX(out, 0), .err = MAX(err, 0),
				     .traced = !watched->untraced,
				     .unchanged = !watched->no_terminal };

	fflush(NULL);
	return child__spawn(command, &spawn);
}

int watch__run(struct watched *watched)
{
	const struct sigaction noting = { .sa_sigaction = note_signal,
					  .sa_flags = SA_SIGINFO | SA_RESTART };
	char *messages __free = xasprintf("%s/" EVIDENCE_MESSAGES, watched->dir);
	char *line __free = strv__quote(watched->command);
	struct watching watching = { watched, .ending.command = line, .ticks = 3,
				     .processes.is_perf = watched->is_perf,
				     .stall = watched->stall ? STALL_DUE : STALL_NONE };
	struct sigaction before[ARRAY_SIZE(passed_on)];
	int err = start(watched, &watching.command);

	if (err)
		return err;
	/* Only now, so that the command has the signals and limits that we were given. */
	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		sigaction(passed_on[i], &noting, &before[i]);
	file__allow_many();
	watching.tap = tap__new(watched->dir);
	if (watched->lack)
		tap__give_up(watching.tap, watched->lack);
	watching.output = watch_output__new(watched->dir, messages, watching.tap);
	watching.follower = (struct follower){ is_wanted, at_call, at_signal, at_exec,
					       at_end,	  at_tick, &watching };
	follower__run(&watching.follower, &watching.command);
	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		sigaction(passed_on[i], &before[i], NULL);
	child__kill(&watching.command);
	err = log_all(&watching);
	watch_processes__free(&watching.processes);
	return err;
}
