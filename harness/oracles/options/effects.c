// SPDX-License-Identifier: GPL-2.0-only
/* What options of perf record promise of the recorder itself, of its header and of its caches. */
#include <sched.h>
#include <unistd.h>

#include "base/file.h"
#include "base/proc/tasks.h"
#include "base/version.h"
#include "tools/perf/common.h"
#include "tools/perf/trial.h"

#define LOG_LIMIT (16 << 20)
#define MOST_LEVEL 22
#define MOST_AIO_BLOCKS 4
/* perf lowers a threshold to a quarter of a ring, which may be one of its default size. */
#define QUARTER_OF_USUAL_RING (128u << 10)

struct looking {
	struct run *run;
	struct perf_options options;
	char *log;
};

#define __looking __attribute__((cleanup(stop_looking)))

static void stop_looking(struct looking *looking)
{
	perf_options__free(&looking->options);
	free(looking->log);
}

/* False for a command that wraps perf record, or has global options: either may change it. */
static bool look_at(struct looking *looking, const struct run *run)
{
	const struct plan *plan = run->plan;

	perf_options__parse(&looking->options, &plan->command, plan->perf);
	return streq(plan->command.at[0], "{perf}") && streq(plan->command.at[1], "record");
}

static const char *given(const struct looking *looking, const char *option)
{
	return perf_options__named(&looking->options, option);
}

static bool is_taken_back(const struct looking *looking, const char *option)
{
	bool negated = false;

	vec_for_each(each, &looking->options.given)
		negated = streq(each->spec->name, option) ? each->negated : negated;
	return negated;
}

/* The last value of "SECTION.KEY=" in the scenario's configuration, or NULL. */
static const char *configured(const struct looking *looking, const char *key)
{
	struct strv words __strv = {};
	const char *value = NULL;

	strv__split(&words, looking->run->plan->scenario.config);
	strv_for_each(word, &words)
		value = starts_with(word, key) ? text__keep(word + strlen(key)) : value;
	return value;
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

/* It moves as it reads a ring, and an overwrite ring is read only for a snapshot. */
static bool follows_rings(const struct looking *looking, const struct plan *plan)
{
	return streq(given(looking, "affinity"), "cpu") && !plan->terms.overwrite &&
	       !plan__mentions(plan, "overwrite") && !strstr(plan__selection(plan), "overwrite");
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

static void inspect_readers(struct run *run, pid_t pid, const char *layout)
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
	run__observe_effect(run, "--threads", "CPUs without a reader that is placed as asked", 0,
			    unread, 0);
}

static void inspect_place(const struct looking *looking)
{
	struct run *run = looking->run;
	pid_t pid = tasks__event_holder(run->recorder.pid);
	const char *list = pid ? cpus_of(pid, pid) : NULL;
	struct cpus cpus = {};

	if (list && given(looking, "threads"))
		inspect_readers(run, pid, given(looking, "threads"));
	else if (list && cpus__parse(&cpus, list))
		run__observe_effect(run, "--affinity", "CPUs that it runs on", 1, cpus.len, 1);
	free(cpus.at);
}

static void inspect_priority(struct run *run, u64 due)
{
	pid_t pid = tasks__event_holder(run->recorder.pid);
	struct sched_param got;

	if (pid && !sched_getparam(pid, &got))
		run__observe_effect(run, "--realtime", "levels of priority", due,
				    (u64)got.sched_priority, due);
}

void perf_record__inspect(struct run *run)
{
	struct looking looking __looking = { run };
	u64 priority;

	if (!look_at(&looking, run))
		return;
	if (can_place_itself(run->plan) &&
	    (given(&looking, "threads") || follows_rings(&looking, run->plan)))
		inspect_place(&looking);
	if (given(&looking, "realtime") && text__to_u64(given(&looking, "realtime"), &priority) &&
	    priority)
		inspect_priority(run, priority);
}

/* What follows the last of those words in its messages, or NULL. */
static const char *after(const struct looking *looking, const char *words)
{
	const char *last = NULL;

	for (const char *at = looking->log; at && (at = strstr(at, words)); at++)
		last = at + strlen(words);
	return last;
}

/* Under -v, perf says what it has made of these. */
static void observe_settings(const struct looking *looking)
{
	const struct terms *terms = &looking->run->plan->terms;
	const char *blocks = after(looking, "\nnr_cblocks: "),
		   *flush = after(looking, "\nmmap flush: ");
	const char *aio =
		given(looking, "aio") ? given(looking, "aio") : configured(looking, "record.aio=");
	u64 due = aio && !is_taken_back(looking, "aio") ? MAX(strtoul(aio, NULL, 0), 1) : 0;

	/* A perf that was built without it has no such option, and passes over the setting. */
	if (blocks && (aio || is_taken_back(looking, "aio")) && looking->run->plan->perf &&
	    strv__has(perf_tool__options(looking->run->plan->perf, "record"), "aio"))
		run__observe_effect(looking->run, "--aio", "control blocks",
				    MIN(due, MOST_AIO_BLOCKS), strtoul(blocks, NULL, 10), due);
	if (flush && terms->flush_bytes)
		run__observe_effect(
			looking->run, "--mmap-flush", "bytes that it waits for",
			MIN(MIN(terms->flush_bytes, QUARTER_OF_USUAL_RING),
			    terms->ring_bytes ? terms->ring_bytes / 4 : QUARTER_OF_USUAL_RING),
			strtoul(flush, NULL, 10), terms->flush_bytes);
}

/* NULL, or what tells perf to collect no build ids. */
static const char *forbids_build_ids(const struct looking *looking)
{
	if (given(looking, "no-buildid"))
		return "-B";
	return streq(configured(looking, "record.build-id="), "skip") &&
			       !is_taken_back(looking, "no-buildid") ?
		       "record.build-id=skip" :
		       NULL;
}

/* Whether it goes through its recording as it ends, in every version. */
static bool reads_back(const struct looking *looking)
{
	const struct plan *plan = looking->run->plan;

	return !forbids_build_ids(looking) && !given(looking, "buildid-mmap") &&
	       !streq(configured(looking, "record.build-id="), "mmap") &&
	       !given(looking, "compression-level") && !plan->destination.series &&
	       !plan->terms.to_pipe;
}

static void observe_cache(const struct looking *looking)
{
	const char *setting = configured(looking, "record.build-id=");
	const char *forbids = given(looking, "no-buildid-cache") ? "-N" :
			      streq(setting, "no-cache")	 ? "record.build-id=no-cache" :
								   forbids_build_ids(looking);
	struct run *run = looking->run;

	if (is_taken_back(looking, "no-buildid") || is_taken_back(looking, "no-buildid-cache") ||
	    configured(looking, "buildid.dir="))
		return;
	if (!forbids && run->plan->destination.series)
		forbids = "--switch-output";
	if (forbids)
		run__observe_effect(run, forbids, "caches of build ids", 0,
				    !access(run__path(run, ".debug/.build-id"), F_OK), 0);
	else if (reads_back(looking) && after(looking, "Captured and wrote "))
		run__observe_effect(run, "neither -B nor -N", "caches of build ids", 1,
				    !access(run__path(run, ".debug"), F_OK), 1);
}

static void promise_header(const struct looking *looking)
{
	const struct plan *plan = looking->run->plan;
	const char *level = given(looking, "compression-level"), *synth = given(looking, "synth");
	bool has_table =
		(given(looking, "buildid-all") || given(looking, "timestamp-boundary")) &&
		reads_back(looking) &&
		(is_taken_back(looking, "buildid-mmap") ||
		 (*plan->subject.version && !perf_tool__has(plan->perf, PUTS_BUILD_IDS_IN_MAPS)));
	bool describes = !synth || streq(synth, "all");
	u64 number = 1;

	run__observe(looking->run, promises, .true_header = true,
		     .level = level && (!*level || text__to_u64(level, &number)) ?
				      (u32)MIN(MAX(number, 1), MOST_LEVEL) :
				      0,
		     .no_compression = is_taken_back(looking, "compression-level") ?
					       "--no-compression-level" :
					       NULL,
		     .no_build_ids = given(looking, "buildid-mmap") ? "--buildid-mmap" :
								      forbids_build_ids(looking),
		     .all_build_ids =
			     has_table && given(looking, "buildid-all") ? "--buildid-all" : NULL,
		     .time_bounds = has_table && given(looking, "timestamp-boundary") ?
					    "--timestamp-boundary" :
					    NULL,
		     /* It finds none where no cgroup file system is mounted, and says so. */
		     .cgroups = describes && given(looking, "all-cgroups") &&
						!after(looking, "Couldn't synthesize cgroup") ?
					"--all-cgroups" :
					NULL,
		     .namespaces =
			     describes && given(looking, "namespaces") ? "--namespaces" : NULL);
}

/* "Woken up 3 times to write data" and "Captured and wrote 0.512 MB PATH (6000 samples)". */
static void observe_claims(const struct looking *looking)
{
	const struct plan *plan = looking->run->plan;
	const char *size = after(looking, "[ perf record: Captured and wrote "),
		   *wakeups = after(looking, "[ perf record: Woken up ");
	char *count __free = size ? text__grep(size, " [(][0-9]+ samples[)](,.*)? ]$") : NULL;

	if (count)
		*strstr(count, " samples)") = '\0';
	run__observe(
		looking->run, claims,
		/* Before 6.12, a perf that keeps no count of what it writes to a pipe gives 0. */
		size && (!plan->terms.to_pipe || strtod(size, NULL) > 0 ||
			 version__at_least(plan->subject.version, "6.12")),
		/* It is woken for each ping. */
		wakeups && plan->control.pings, size ? (u64)(strtod(size, NULL) * (1 << 20)) : 0,
		count && strrchr(count, '(') ? strtoul(strrchr(count, '(') + 1, NULL, 10) : 0,
		wakeups ? strtoul(wakeups, NULL, 10) : 0);
}

void perf_record__observe_effects(struct run *run)
{
	struct looking looking __looking = { run };
	char *log __free = NULL;

	if (!look_at(&looking, run))
		return;
	log = file__read(run->log, LOG_LIMIT, NULL);
	looking.log = xasprintf("\n%s", log ? log : "");
	observe_settings(&looking);
	observe_cache(&looking);
	promise_header(&looking);
	if (!run->plan->destination.series)
		observe_claims(&looking);
}

void perf_record__name_effects(const struct run *run, char **names)
{
	struct looking looking __looking = {};

	if (!look_at(&looking, run))
		return;
	text__append(names, " no-buildid no-buildid-cache no-compression-level realtime");
	if (given(&looking, "verbose"))
		text__append(names, " aio no-aio mmap-flush");
	if (follows_rings(&looking, run->plan) && can_place_itself(run->plan))
		text__append(names, " affinity");
	if (run->plan->destination.most_files && !run->injections.len)
		text__append(names, " switch-max-files");
}
