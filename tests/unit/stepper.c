// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/stepper.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "unit.h"

#define STEPS 500

struct counter {
	volatile u64 count;
	volatile bool done;
	u64 last, steps, leaps, moves;
	pid_t pid;
	int signal; /* to send it half-way */
};

static struct counter *start_counter(void)
{
	struct counter *counter = mmap(NULL, sizeof(*counter), PROT_READ | PROT_WRITE,
				       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	int ready[2];
	pid_t pid;
	char byte;

	if (pipe(ready) || (pid = fork()) < 0)
		abort();
	if (!pid) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		close(ready[1]);
		while (!counter->done)
			counter->count++;
		_exit(7);
	}
	close(ready[1]);
	if (read(ready[0], &byte, 1))
		abort();
	counter->pid = pid;
	return counter;
}

static bool at_step(void *context)
{
	struct counter *counter = context;

	counter->leaps += counter->steps && counter->count > counter->last + 1;
	counter->moves += counter->steps && counter->count == counter->last + 1;
	counter->last = counter->count;
	if (++counter->steps == STEPS / 2)
		kill(counter->pid, counter->signal);
	return counter->steps < STEPS;
}

static bool at_wait(void *context)
{
	return true;
}

/* Returns how the counter ended. */
static int step(struct counter *counter, int *err)
{
	int status = 0;

	*err = stepper__run(&(struct stepper){ at_step, at_wait, counter }, counter->pid);
	counter->done = true;
	waitpid(counter->pid, &status, 0);
	return status;
}

TEST(a_thread_runs_one_instruction_a_step_and_then_goes_on_unharmed)
{
	struct counter *counter = start_counter();
	int err, status = step(counter, &err);

	if (err == -EPERM)
		SKIP(return, "ptrace is forbidden");
	EXPECT_EQ(0, err);
	EXPECT_EQ(STEPS, counter->steps);
	EXPECT_EQ(0, counter->leaps);
	EXPECT_LT(0, counter->moves);
	EXPECT_EQ(W_EXITCODE(7, 0), status);
}

TEST(a_signal_reaches_a_stepped_thread_and_its_end_is_left_to_its_parent)
{
	struct counter *counter = start_counter();
	int err, status;

	counter->signal = SIGTERM;
	status = step(counter, &err);
	if (err == -EPERM)
		SKIP(return, "ptrace is forbidden");
	EXPECT_EQ(0, err);
	EXPECT_EQ(STEPS / 2, counter->steps);
	EXPECT_EQ(W_EXITCODE(0, SIGTERM), status);
}

TEST_HARNESS_MAIN
