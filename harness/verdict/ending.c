// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>
#include <sys/wait.h>

#include "verdict/ending.h"

/* A recorder may raise the signal that stopped it again; a shell around it makes that 128 + N. */
static bool died_of(const struct ending *ending, int signal)
{
	return signal &&
	       (WIFSIGNALED(ending->status) ? WTERMSIG(ending->status) :
					      WEXITSTATUS(ending->status) - 128) == signal;
}

bool ending__crashed(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return died_of(ending, SIGSEGV) || died_of(ending, SIGBUS) || died_of(ending, SIGABRT) ||
	       died_of(ending, SIGFPE) || died_of(ending, SIGILL);
}

bool ending__is_its_childs(const struct evidence *evidence)
{
	int own = evidence->ending.status, childs = evidence->ending.child_status;

	/* Either may have dumped core without the other. */
	return childs &&
	       (WIFSIGNALED(childs) ? died_of(&evidence->ending, WTERMSIG(childs)) : own == childs);
}

bool ending__hit_limit(const struct evidence *evidence)
{
	return died_of(&evidence->ending, SIGXFSZ) || died_of(&evidence->ending, SIGXCPU);
}

bool ending__is_clean(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	if (ending->passes_status_on)
		return ending__is_its_childs(evidence);
	return !ending->status || died_of(ending, ending->asked_signal) ||
	       (evidence->terms.launches && ending__is_its_childs(evidence)) ||
	       (evidence->terms.has_child && died_of(ending, SIGTERM));
}

bool ending__went_well(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	return ending->was_ready && !ending->hung &&
	       (ending->asked || ending->goes_on || evidence->terms.may_quit) &&
	       ending__is_clean(evidence);
}

bool ending__failed(const struct evidence *evidence)
{
	const struct ending *ending = &evidence->ending;

	/* The signal that we sent takes the place of its exit status, so only its words tell. */
	if (ending__went_well(evidence) && !evidence->messages.error)
		return false;
	return ending->may_fail && !ending->hung && !ending__crashed(evidence) && ending->status &&
	       (evidence->messages.last_words ||
		(ending->is_misused && evidence->messages.last_lines) ||
		died_of(ending, ending->excused_signal));
}

bool ending__gave_up(const struct evidence *evidence)
{
	return (evidence->ending.may_fail && evidence->messages.error) || ending__failed(evidence);
}

bool ending__left_output(const struct evidence *evidence)
{
	/* One that could not start its workload can have been seen to wait for it. */
	bool had_work = !evidence->ledger || ledger__total(evidence->ledger);

	return ending__went_well(evidence) ||
	       (evidence->ending.was_ready && had_work && ending__failed(evidence));
}

bool ending__was_abrupt(const struct evidence *evidence)
{
	return evidence->ending.asked && !evidence->course.closed;
}
