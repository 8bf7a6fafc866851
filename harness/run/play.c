// SPDX-License-Identifier: GPL-2.0-only
#include "run/play.h"

#include <errno.h>
#include <signal.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "proc/tasks.h"
#include "run/needs.h"
#include "run/noise.h"
#include "util/file.h"

/* Below this much free space, a recorder's failure is taken to be our disk's. */
#define DISK_RESERVE (1 << 20)

struct performance {
	struct stage stage;
	struct setup *setup;
	const struct settings *settings;
	int kernel_log, report;
};

#define fire_all(performance, hook)                                         \
	vec_for_each(strike, &(performance)->setup->strikes) {              \
		if (strike->fault->hook)                                    \
			strike->fault->hook(&(performance)->stage, strike); \
	}

static int prepare_recorder(void *context)
{
	const struct performance *performance = context;
	int err = 0;

	vec_for_each(strike, &performance->setup->strikes) {
		if (!err && strike->fault->in_recorder)
			err = strike->fault->in_recorder(strike);
	}
	return !err && performance->stage.drop_privilege ? stage__shed_privilege(NULL) : err;
}

static void relay_open(void *context, const struct traced_open *open)
{
	struct performance *performance = context;

	vec_for_each(strike, &performance->setup->strikes) {
		if (strike->fault->at_open)
			strike->fault->at_open(&performance->stage, strike, open);
	}
}

static void relay_work(void *context)
{
	struct performance *performance = context;

	fire_all(performance, at_work);
}

/* The recorder reads no configuration of the user's, and keeps its caches in our folder. */
static void set_environment(struct stage *stage)
{
	struct strv *env = &stage->spawn.env;

	strv__addf(env, "HOME=%s", stage->dir);
	strv__addf(env, "TMPDIR=%s", stage->dir);
	strv__split(env, "PERF_CONFIG=/dev/null PERF_PAGER=cat LC_ALL=C DEBUGINFOD_URLS= "
			 "COLUMNS=200 LINES=50 ASAN_OPTIONS=detect_leaks=0");
	if (stage->scenario->heap_check && !stage->perf->sanitized)
		strv__split(env, "LD_PRELOAD=" MALLOC_CHECK_LIBRARY
				 " GLIBC_TUNABLES=glibc.malloc.check=3");
}

static void set_stage(struct performance *performance)
{
	struct stage *stage = &performance->stage;
	const char *name = performance->setup->plan.recorder->output_name;
	char *output __free = xasprintf("recording/%s", name ? name : "perf.data");
	int err = dir__make(stage__path(stage, "recording"));

	if (err)
		stage__abandon(stage, VERDICT_BROKEN, "cannot write to %s: %s", stage->dir,
			       strerror(-err));
	stage->output = stage__path(stage, output);
	stage->log = stage__path(stage, "recorder.log");
	stage->printed = stage__path(stage, "recorder.out");
	/* Some commands leave a perf.data wherever they run. A user's own may name relative paths.
	 */
	stage->spawn.dir = stage->scenario->command ? NULL : stage->dir;
	stage->spawn.prepare = prepare_recorder;
	stage->tracer.at_work = relay_work;
	stage->spawn.context = stage->tracer.context = performance;
	vec_for_each(strike, &performance->setup->strikes) {
		if (strike->fault->at_open)
			stage->tracer.at_open = relay_open;
	}
	set_environment(stage);
	stage__open_ledger(stage, performance->setup->carrier);
	fire_all(performance, prepare);
}

static void start(struct performance *performance)
{
	struct stage *stage = &performance->stage;

	if (stage->habits.launches) {
		/* The filter needs this before the workload can say it. */
		stage->ledger->syscall = performance->setup->workload->syscall;
	} else {
		stage__start_workload(stage);
		if (streq(stage->scenario->target, "cgroup"))
			stage__enter_cgroup(stage);
	}
	if (!stage->habits.launches || stage->habits.system_wide)
		stage__open_witness(stage);
	plan__expand(&performance->setup->plan, stage);
	stage->result->command = strv__quote(&stage->spawn.argv);
	if (performance->settings->noise && !noise__resume())
		stage__abandon(stage, VERDICT_BROKEN, "stress-ng does not run");
	fire_all(performance, approach);
	stage__start_recorder(stage);
	if (stage->habits.launches && !stage->over)
		stage__await_streams(stage);
	if (!stage->witnesses.len && !stage->over)
		stage__open_witness(stage);
	fire_all(performance, started);
}

/* A recorder that was free to stop by itself answers only for what it had acknowledged. */
static void excuse_the_rest(struct stage *stage)
{
	struct history *history = &stage->history;

	if (!ending__gave_up(&history->ending) &&
	    !(history->ending.may_quit && !history->ending.asked))
		return;
	history->snapshots_race = true;
	for (size_t i = stage->safe_windows; i < history->windows.len; i++) {
		for (u32 stream = 0; stream < stage->ledger->streams; stream++) {
			enum demand *demand = &history->windows.at[i].spans[stream].demand;

			*demand = *demand == DEMAND_FORBIDDEN ? *demand : DEMAND_EDGE;
		}
	}
}

/* /proc still shows a thread for a while after its events are gone, so the ledger is asked first.
 */
static bool has_died(const struct ledger *ledger, pid_t tid)
{
	for (u32 i = 0; i < ledger->streams; i++) {
		if (ledger->slots[i].tid == (u32)tid)
			return ledger->slots[i].ended;
	}
	return (u32)tid != ledger->pid && (ledger->short_lived || tasks__gone(tid));
}

/* What known bugs of attaching are recognised by. */
static void describe_attach(struct stage *stage)
{
	struct strv *facts = &stage->result->facts;
	const struct event_open *last = NULL;
	bool dropped = false, died = false;

	vec_for_each(open, &stage->history.opens) {
		if (open->target <= 0)
			continue;
		died |= has_died(stage->ledger, open->target);
		dropped |= open->result == -ESRCH;
		last = open;
	}
	if (!last)
		return;
	facts__add_flag(facts, "thread-died", died);
	facts__add_flag(facts, "thread-dropped", dropped);
	facts__add_flag(facts, "closing-stamps", !stage->unclosed);
	facts__add(facts, "last-open-error", "%s",
		   last->result < 0 ? strerrorname_np(-last->result) : "none");
	facts__add(facts, "last-open-was", "%s of a %s thread",
		   last->group_fd == -1 ? "leader" : "member",
		   has_died(stage->ledger, last->target) ? "dead" : "living");
}

static void rule_out_our_own_trouble(struct stage *stage)
{
	const struct ending *ending = &stage->history.ending;
	char *unknown __free =
		text__grep(ending->log, "unknown (option|switch)|is not a perf-command|"
					"trace command not available");
	struct statvfs disk;

	if (!statvfs(stage->dir, &disk) && disk.f_blocks &&
	    disk.f_bavail * disk.f_frsize < DISK_RESERVE)
		stage__abandon(stage, VERDICT_BROKEN,
			       "the disk that holds %s is full; set TMPDIR to another", stage->dir);
	if (strstr(ending->log, "Permission error mapping pages") && !ending->may_fail && geteuid())
		stage__abandon(
			stage, VERDICT_SKIP,
			"its rings need more locked memory than this user may have; raise 'ulimit -l', or run as root");
	if (!ending->was_ready && !ending->status && stage__is_quitting(stage))
		stage__abandon(stage, VERDICT_SKIP,
			       "the recorder reached its size limit before the first event");
	if (unknown && !ending->was_ready && !stage->scenario->command)
		stage__abandon(stage, VERDICT_SKIP, "this perf cannot do that: %s", unknown);
}

static _Noreturn void miss_path(struct stage *stage, const char *why)
{
	facts__add_flag(&stage->result->facts, "path-missed", true);
	stage__abandon(stage, VERDICT_BROKEN, "%s", why);
}

static void confirm_path(struct performance *performance)
{
	struct stage *stage = &performance->stage;
	const struct result *result = stage->result;
	const struct ending *ending = &stage->history.ending;
	bool must_overflow = stage->scenario->overflows, failed = ending__failed(ending);

	vec_for_each(strike, &performance->setup->strikes) {
		must_overflow |= strike->fault->overflows && !stage->habits.no_ring;
		if (strike->fault->must_bite && !failed)
			stage__abandon(stage, VERDICT_SKIP,
				       "the recorder never ran into the fault %s",
				       strike->fault->name);
	}
	if (failed || (ending->may_quit && !ending->asked))
		return;
	if (!result->emitted)
		miss_path(stage, "no event was emitted while the recorder had to record");
	if (must_overflow && !result->reported_lost &&
	    !(stage->history.overwrite && result->recorded < result->emitted))
		miss_path(
			stage,
			"no ring overflowed, so loss was not tested; use more events or a smaller ring");
	if (stage->history.overwrite && !result->recorded && !stage->history.snapshots_race)
		miss_path(stage, "other events pushed every stamp out of the rings");
}

static void judge(struct performance *performance)
{
	const struct plan *plan = &performance->setup->plan;
	struct stage *stage = &performance->stage;
	struct judge *judge = judge__new(stage->ledger, &stage->history, stage->result);

	if (ending__left_output(&stage->history.ending))
		plan->recorder->collect(stage, plan, judge);
	judge__finish(judge);
	if (stage->result->findings.len)
		stage->result->verdict = VERDICT_FAIL;
	else
		confirm_path(performance);
}

static void conclude(void *context)
{
	struct performance *performance = context;
	const struct recorder *recorder = performance->setup->plan.recorder;
	struct stage *stage = &performance->stage;

	stage__ask_to_stop(stage, 0);
	stage__await_end(stage);
	noise__pause();
	if (recorder->add_to_log)
		recorder->add_to_log(stage);
	stage__read_witness(stage);
	describe_attach(stage);
	stage->history.kernel_log = kernel_log__read(performance->kernel_log);
	stage->history.whole_kernel_is_ours = machine__is_guest();
	if (stage->history.kernel_log && *stage->history.kernel_log)
		file__write(stage__path(stage, "kernel.log"), stage->history.kernel_log);
	rule_out_our_own_trouble(stage);
	excuse_the_rest(stage);
	judge(performance);
}

/* In one write, over the last, so that a reader finds a whole result whenever we are killed. */
static void send_report(void *context, const struct result *result)
{
	const struct performance *performance = context;
	json_t *json = result__to_json(result);
	char *text __free = json_dumps(json, JSON_COMPACT);

	json_decref(json);
	if (!text || pwrite(performance->report, text, strlen(text), 0) < 0)
		_exit(EXIT_BROKEN);
}

static void perform(struct performance *performance)
{
	const struct soak_hooks hooks = { send_report, conclude, performance };
	struct stage *stage = &performance->stage;

	set_stage(performance);
	start(performance);
	if (stage->scenario->duration) {
		soak__run(stage, performance->setup, performance->settings, &hooks);
	} else {
		phases__run(stage, &performance->setup->strikes);
		conclude(performance);
	}
}

/* What known bugs can ask about the scenario. */
static void describe_scenario(const struct setup *setup, struct strv *facts)
{
	const struct scenario *scenario = &setup->scenario;

	facts__add(facts, "tool", "%s", setup->plan.recorder->name);
	facts__add(facts, "workload", "%s", scenario->workload);
	facts__add(facts, "carrier", "%s", scenario->carrier);
	facts__add(facts, "target", "%s",
		   setup->plan.habits.launches			       ? "launch" :
		   setup->plan.habits.system_wide && scenario->command ? "system" :
									 scenario->target);
	facts__add(facts, "payload", "%s", scenario->payload ? scenario->payload : "plain");
	facts__add(facts, "faults", "%s", scenario->faults ? scenario->faults : "none");
	facts__add_flag(facts, "processes", scenario->processes);
	facts__add_flag(facts, "injected", scenario->inject);
	facts__add(facts, "kernel-version", "%s", kernel__release());
	if (setup->plan.is_perf)
		facts__add(facts, "perf-version", "%s", setup->plan.perf->version);
	strv__extend(facts, setup->plan.facts.at);
}

void play(struct setup *setup, const struct settings *settings, const char *dir, int report)
{
	static struct performance performance;
	static struct result result;

	/* The witness takes a descriptor for each stream. */
	if (setup->scenario.threads > 256)
		file__allow_many();
	signal(SIGPIPE, SIG_IGN);
	performance = (struct performance){
		.stage = { &setup->scenario, &settings->perf, &result, .dir = dir,
			   .habits = setup->plan.habits, .history = setup->plan.history },
		.setup = setup,
		.settings = settings,
		.kernel_log = kernel_log__open(),
		.report = report,
	};
	result.name = xstrdup(setup->scenario.name);
	describe_scenario(setup, &result.facts);
	if (!setjmp(performance.stage.exit))
		perform(&performance);
	send_report(&performance, &result);
}
