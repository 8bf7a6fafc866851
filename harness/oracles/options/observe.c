// SPDX-License-Identifier: GPL-2.0-only
/* What the options oracle looks at while the recorder runs: its process and its caches. */
#include <elf.h>
#include <sched.h>
#include <unistd.h>

#include "base/file.h"
#include "base/proc/maps.h"
#include "base/proc/tasks.h"
#include "oracles/options/options.h"
#include "run/machine/events.h"
#include "run/run.h"
#include "tools/perf/trial.h"

#define FIRST_PAGE_BYTES 4096

REGISTER_OBSERVATION(abilities);
REGISTER_OBSERVATION(mapping, .is_list = true);
REGISTER_OBSERVATION(mapped_object, .is_list = true, .required = "path");
REGISTER_OBSERVATION(effect, .is_list = true, .required = "name");

/* A wrapper or a global option may change what perf record does. */
static bool is_plain(const struct plan *plan)
{
	return !plan->subject.is_stand_in && streq(plan->command.at[0], "{perf}") &&
	       streq(plan->command.at[1], "record");
}

static const char *given(const struct plan *plan, const char *option)
{
	struct perf_options options __perf_options = {};

	perf_options__parse(&options, &plan->command, plan->perf);
	return perf_options__named(&options, option) ?
		       text__keep(perf_options__named(&options, option)) :
		       NULL;
}

/* The linker puts that note into the first page. */
static bool has_build_id(const char *path)
{
	const struct {
		u32 type;
		char name[sizeof(ELF_NOTE_GNU)];
	} note = { NT_GNU_BUILD_ID, ELF_NOTE_GNU };
	size_t size;
	char *start __free = file__read(path, FIRST_PAGE_BYTES, &size);

	return start && memmem(start, size, &note, sizeof(note));
}

static void observe_objects(struct run *run)
{
	map_list maps = {};

	maps__read((pid_t)run->ledger->slots[0].pid, &maps);
	vec_for_each(map, &maps) {
		if (map->executable && *map->path == '/' && has_build_id(map->path))
			run__observe(run, mapped_object, map->path);
	}
	free(maps.at);
}

/* Each is asked only where an option calls for it, since some take a run of perf. */
void options__before_start(struct run *run)
{
	const struct plan *plan = run->plan;
	bool lists = given(plan, "buildid-all") || given(plan, "timestamp-boundary");

	if (!plan->terms.copies_rings)
		return;
	run__observe(run, abilities,
		     .has_aio = plan->perf && given(plan, "verbose") &&
				strv__has(perf_tool__options(plan->perf, "record"), "aio"),
		     .lists_build_ids = lists && is_plain(plan) && *plan->subject.version &&
					!perf_tool__has(plan->perf, PUTS_BUILD_IDS_IN_MAPS),
		     .takes_pings = plan->control.pings,
		     .defers_callchains =
			     plan->draws_call_graph && event__takes_flag("defer_callchain"));
	if (given(plan, "buildid-all") && plan->describes_tasks)
		observe_objects(run);
}

void options__observe_rings(struct run *run)
{
	map_list maps = {};
	u64 last = 0;

	if (!strstr(run->plan->subject.uses ?: "", "mmap-pages"))
		return;
	maps__read(run->recorder.pid, &maps);
	vec_for_each(map, &maps) {
		u64 bytes = map->end - map->start - machine__get()->page_size;

		if (!streq(map->path, "anon_inode:[perf_event]") || !bytes || bytes == last)
			continue;
		run__observe(run, mapping, bytes);
		last = bytes;
	}
	free(maps.at);
}

/* Only where the recorder may use each CPU, and keeps each ring for as long as it runs. */
static bool can_place_itself(const struct plan *plan)
{
	const struct machine *machine = machine__get();

	vec_for_each(injection, &plan->injections) {
		if (!injection->fault->overflows)
			return false;
	}
	return machine->allowed.len == machine->online.len && !plan->scope.only_cpus.len &&
	       !plan->terms.rings_per_thread && !plan->terms.may_quit;
}

/* As a list such as "0-3", in a lasting text. */
static const char *cpus_of(pid_t pid, pid_t tid)
{
	char *path __free = xasprintf("/proc/%d/task/%d/status", pid, tid);
	char *status __free = file__read(path, 1 << 16, NULL);
	char *line __free = status ? text__grep(status, "^Cpus_allowed_list:") : NULL;

	return line ? text__keep(line + strcspn(line, "0123456789")) : NULL;
}

/* The CPUs of the thread that is to read a CPU's ring. NULL if we do not know. */
static const char *reader_cpus(const char *layout, int cpu)
{
	char *path __free = NULL, *list __free = NULL;

	if (!*layout || streq(layout, "cpu") || streq(layout, "{masks}"))
		return text__keepf("%d", cpu);
	path = xasprintf("/sys/devices/system/cpu/cpu%d/topology/%s_cpus_list", cpu, layout);
	list = text__matches(layout, "^(core|package)$") ? file__read(path, 1 << 16, NULL) : NULL;
	return list ? text__keepf("%.*s", (int)strcspn(list, "\n"), list) : NULL;
}

static void observe_readers(struct run *run, pid_t pid, const char *layout)
{
	struct strv placed __strv = {};
	pid_list tids = {};
	u64 unread = 0;

	tasks__threads(pid, &tids);
	vec_for_each(tid, &tids) {
		const char *cpus = cpus_of(pid, *tid);

		if (cpus)
			strv__add(&placed, cpus);
	}
	free(tids.at);
	vec_for_each(cpu, &machine__get()->online) {
		const char *due = reader_cpus(layout, *cpu);

		unread += due && !strv__has(&placed, due);
	}
	run__observe(run, effect, "--threads", unread);
}

/* It moves as it reads a ring, and an overwrite ring is read only for a snapshot. */
static bool follows_rings(const struct plan *plan)
{
	return streq(given(plan, "affinity"), "cpu") && !plan->terms.overwrite &&
	       !plan__mentions(plan, "overwrite") && !strstr(plan__selection(plan), "overwrite");
}

void options__observe_place(struct run *run)
{
	const struct plan *plan = run->plan;
	bool asks =
		is_plain(plan) && text__matches(plan->subject.uses, "threads|affinity|realtime");
	pid_t pid = asks ? tasks__event_holder(run->recorder.pid) : 0;
	const char *list = pid && can_place_itself(plan) ? cpus_of(pid, pid) : NULL;
	struct sched_param priority;
	struct cpus cpus = {};

	if (list && given(plan, "threads"))
		observe_readers(run, pid, given(plan, "threads"));
	else if (list && follows_rings(plan) && cpus__parse(&cpus, list))
		run__observe(run, effect, "--affinity", cpus.len);
	free(cpus.at);
	if (pid && given(plan, "realtime") && !sched_getparam(pid, &priority))
		run__observe(run, effect, "--realtime", (u64)priority.sched_priority);
}

/* Before any reader, which shares them. */
void options__observe_caches(struct run *run)
{
	if (!is_plain(run->plan))
		return;
	run__observe(run, effect, "cache", !access(run__path(run, ".debug"), F_OK));
	run__observe(run, effect, "cached-ids", !access(run__path(run, ".debug/.build-id"), F_OK));
}
