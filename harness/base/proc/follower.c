// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/follower.h"

#include <sys/ptrace.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "base/proc/tasks.h"

struct followed {
	pid_t tid, pid;
	struct call call;
	bool wanted, held;
	long signal; /* that it is to get as it goes on */
};

static volatile sig_atomic_t ticked;

static void note_tick(int signal)
{
	ticked = true;
}

/* The signal cuts waitpid() short. One that comes just before the call only delays a tick. */
static void set_ticking(bool on)
{
	const struct timeval period = { .tv_usec = on ? FOLLOWER_TICK_MS * 1000 : 0 };

	if (on)
		sigaction(SIGALRM, &(struct sigaction){ .sa_handler = note_tick }, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ period, period }, NULL);
}

/* A new thread can report before the one that made it does. */
static struct followed *find_thread(struct follower *follower, pid_t tid)
{
	struct followed *thread;

	vec_for_each(each, &follower->threads) {
		if (each->tid == tid)
			return each;
	}
	thread = vec_push(&follower->threads);
	*thread = (struct followed){ tid, tasks__process_of(tid) };
	return thread;
}

static void forget(struct follower *follower, struct followed *thread)
{
	*thread = follower->threads.at[--follower->threads.len];
}

static void handle_stop(struct follower *follower, struct followed *thread, int status)
{
	int event = status >> 16, signal = WSTOPSIG(status);
	bool stays = thread->wanted || follower->is_wanted(follower->context, thread->pid);
	siginfo_t details;

	thread->wanted = stays;
	thread->signal = event || signal == SYSCALL_STOP ? 0 : signal;
	if (stays && signal == SYSCALL_STOP && call__update(&thread->call, thread->tid))
		stays = follower->at_call(follower->context, thread->pid, &thread->call);
	else if (stays && event == PTRACE_EVENT_EXEC)
		follower->at_exec(follower->context, thread->pid);
	else if (stays && thread->signal && !ptrace(PTRACE_GETSIGINFO, thread->tid, NULL, &details))
		follower->at_signal(follower->context, thread->pid, &details);
	if (!stays) {
		ptrace(PTRACE_DETACH, thread->tid, NULL, thread->signal);
		forget(follower, thread);
	} else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
		/* Job control has stopped it, and it must stay so until SIGCONT. */
		ptrace(PTRACE_LISTEN, thread->tid, NULL, NULL);
	} else if (follower->held && follower->held == thread->pid) {
		thread->held = true;
	} else {
		ptrace(PTRACE_SYSCALL, thread->tid, NULL, thread->signal);
	}
}

void follower__run(struct follower *follower, struct child *child)
{
	set_ticking(true);
	while (!child->ended || follower->awaited) {
		int status;
		pid_t tid = waitpid(-1, &status, __WALL);

		if (tid < 0 && errno != EINTR)
			break;
		if (tid > 0 && WIFSTOPPED(status)) {
			handle_stop(follower, find_thread(follower, tid), status);
		} else if (tid > 0) {
			forget(follower, find_thread(follower, tid));
			if (tid == child->pid) {
				child->ended = true;
				child->status = status;
			}
			follower->at_end(follower->context, tid, status);
		}
		if (ticked) {
			ticked = false;
			follower->at_tick(follower->context);
		}
	}
	set_ticking(false);
	free(follower->threads.at);
	follower->threads.at = NULL;
	follower->threads.len = 0;
}

void follower__ask_again(struct follower *follower)
{
	vec_for_each(thread, &follower->threads)
		thread->wanted = false;
}

void follower__hold(struct follower *follower, pid_t pid)
{
	follower->held = pid;
	vec_for_each(thread, &follower->threads) {
		if (!pid && thread->held)
			ptrace(PTRACE_SYSCALL, thread->tid, NULL, thread->signal);
		thread->held &= !!pid;
	}
}
