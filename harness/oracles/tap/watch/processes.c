// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/watch/processes.h"

#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/proc/tasks.h"
#include "run/machine/machine.h"

struct watch_process *watch_processes__find(const struct watch_processes *list, pid_t pid)
{
	vec_for_each(each, &list->all) {
		if ((*each)->pid == pid && !(*each)->ended)
			return *each;
	}
	return NULL;
}

static void identify(const struct watch_processes *list, struct watch_process *process)
{
	char *link __free = xasprintf("/proc/%d/exe", process->pid);

	free(process->program);
	strv__free(&process->words);
	process->program = realpath(link, NULL);
	tasks__command_line(process->pid, &process->words);
	process->is_perf = list->is_perf(link, &process->words);
}

struct watch_process *watch_processes__get(struct watch_processes *list, pid_t pid)
{
	struct watch_process *process = watch_processes__find(list, pid);

	if (process)
		return process;
	process = *vec_push(&list->all) = xcalloc(1, sizeof(*process));
	process->pid = pid;
	identify(list, process);
	return process;
}

static void free_process(struct watch_process *process)
{
	free(process->program);
	strv__free(&process->words);
	free(process->events.list.at);
	free(process);
}

void watch_processes__see_exec(struct watch_processes *list, pid_t pid)
{
	struct watch_process *process = watch_processes__find(list, pid);

	if (process && !process->has_ring)
		identify(list, process);
	else if (!process && !watch_processes__get(list, pid)->is_perf)
		free_process(list->all.at[--list->all.len]);
}

static bool has_ring(const struct watch_processes *list, pid_t pid)
{
	const struct watch_process *process = watch_processes__find(list, pid);

	return process && process->has_ring;
}

static bool is_target(const struct watch_processes *list, pid_t pid)
{
	vec_for_each(each, &list->all) {
		if (!(*each)->has_ring || (*each)->ended)
			continue;
		vec_for_each(event, &(*each)->events.list) {
			if (event->target == pid)
				return true;
		}
	}
	return false;
}

bool watch_processes__is_program(const struct watch_processes *list, pid_t pid)
{
	if (!list->all.len || has_ring(list, pid))
		return false;
	for (; pid > 0; pid = tasks__parent(pid)) {
		if (has_ring(list, pid) || is_target(list, pid))
			return true;
	}
	return false;
}

void watch_processes__free(struct watch_processes *list)
{
	vec_for_each(each, &list->all)
		free_process(*each);
	free(list->all.at);
}

/* perf ends as its child did, so only the child's own status tells whose a failure is. */
static void see_child_end(struct watch_process *process, const struct call *call)
{
	int status;

	if (call__peek(call, call->args[1], &status, sizeof(status)) < sizeof(status))
		return;
	process->launch.child_ended = true;
	if (WIFSIGNALED(status) || WEXITSTATUS(status))
		process->child_status = status;
}

static bool see_mapping(struct watch_process *process, const struct call *call)
{
	const struct tap_event *event = tap_events__find(&process->events, (int)call->args[4]);
	u64 bytes = call->args[1] - MIN(call->args[1], machine__get()->page_size);

	/* The first page alone is mapped to read a counter, and an AUX area has an offset. */
	if (!event || !bytes || call->args[5])
		return false;
	if (call->result < 0) {
		process->launch.refused_bytes = bytes;
		process->launch.map_error = (int)-call->result;
		return false;
	}
	process->sees_whole_cpus |= tap_event__sees_whole_cpu(event);
	return true;
}

bool watch_process__see_call(struct watch_process *process, const struct call *call)
{
	if (!process->has_ring || process->output)
		tap_events__see_call(&process->events, call);
	if (call->number == SYS_wait4 && call->returned && call->result > 0)
		see_child_end(process, call);
	return call->number == SYS_mmap && call->returned && see_mapping(process, call);
}

/* perf's child queues the errno of an exec that failed. */
void watch_process__see_signal(struct watch_process *process, const siginfo_t *signal)
{
	if (process->is_perf && signal->si_signo == SIGUSR1 && signal->si_code == SI_QUEUE)
		process->launch.exec_error = signal->si_value.sival_int;
}

bool watch_process__is_recorder(const struct watch_process *process)
{
	return process->has_ring || (process->is_perf && process->status);
}
