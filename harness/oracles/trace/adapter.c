// SPDX-License-Identifier: GPL-2.0-only
/*
 * Runs perf trace on the program. perf is stopped, asleep, while the script plays, and the program
 * is stopped while perf reads. So every call is in a ring that has room, whatever the load, and
 * every descriptor is still open when perf looks it up.
 */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/call.h"
#include "base/proc/tasks.h"
#include "oracles/trace/trace.h"
#include "run/machine/events.h"
#include "run/plan/needs.h"
#include "tools/perf/tool.h"

#define SCRIPTS \
	"plain errors errnos descriptors files mounts memory network processes tasks moves sleeps faults"
#define RING "--mmap-pages=2M"

SCENARIO_KEY(trace_script, TRACE_SCRIPT_KEY, FIELD_TEXT);
SCENARIO_KEY(trace_mode, TRACE_MODE_KEY, FIELD_TEXT, .choices = "record bpf");

struct stage {
	struct run *run;
	struct invocation perf;
	struct child program; /* unless perf starts it */
	pid_t actor, reader;
};

static int plan_calls(struct plan *plan)
{
	struct strv scripts __strv = {}, known __strv = {};
	struct request request;
	int err = scripted__plan(plan) ?: request__read(&request, &plan->scenario);

	if (err)
		return err;
	strv__split(&scripts, scenario__value(&plan->scenario, TRACE_SCRIPT_KEY));
	strv__split(&known, SCRIPTS);
	strv_for_each(script, &scripts) {
		if (!strv__has(&known, script))
			return fail_unknown("script", script, &known);
	}
	if (!request.attaches && !streq(plan->scenario.target, "launch"))
		return fail(-EINVAL, "its target is launch or attach");
	if (request.attaches && (strv__has(&scripts, "tasks") || strv__has(&scripts, "moves")))
		return fail(-EINVAL, "perf trace -p follows no task that is born later");
	strv__split(&plan->needs, "libtraceevent tracepoints ptrace");
	strv__add(&plan->tracepoints, "syscalls:sys_enter_close");
	if (strv__has(&scripts, "moves"))
		strv__add(&plan->needs, "two-cpus");
	if (request.augments)
		strv__add(&plan->needs, "bpf_skeletons");
	plan->scope.intrusive = request.augments;
	plan->subject.arguments = text__adopt(text__replace(
		text__keepf("%s%s", request.replays ? "input " : "", plan->scenario.options ?: ""),
		"--", ""));
	if (plan->perf && request.new_option &&
	    !strv__has(perf_tool__options(plan->perf, "trace"), request.new_option))
		plan->lack = text__keepf("this perf trace has no --%s; --perf newest builds one",
					 request.new_option);
	return 0;
}

/*
 * A perf that has BPF programs would attach them to the system calls of the whole machine. The
 * program inherits this filter. Its own calls get past it by a size that the kernel refuses.
 */
static int forbid_bpf(void *unused)
{
	const unsigned int size =
		offsetof(struct seccomp_data, args[2]) + (__BYTE_ORDER == __BIG_ENDIAN ? 4 : 0);
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_bpf, 0, 3),
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, size),
		BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, 1 << 30, 1, 0),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct sock_fprog filter = { ARRAY_SIZE(steps), steps };

	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
			       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) ?
		       -errno :
		       0;
}

static bool has_ended(struct stage *stage)
{
	return stage->perf.child.pid && child__wait(&stage->perf.child, 0);
}

static bool is_stopped(pid_t pid)
{
	struct activity activity;

	tasks__own_activity(pid, &activity);
	return activity.stopped && activity.stopped == activity.threads;
}

static bool actor_is_parked(void *context)
{
	struct stage *stage = context;
	char *pid __free = file__read(run__path(stage->run, TRACE_ACTOR), 32, NULL);

	if (pid && strchr(pid, '\n'))
		stage->actor = (pid_t)strtol(pid, NULL, 10);
	return has_ended(stage) ||
	       (stage->actor && (is_stopped(stage->actor) || tasks__gone(stage->actor)));
}

static bool perf_waits(void *context)
{
	struct stage *stage = context;
	struct activity activity;
	long call;

	stage->reader = tasks__event_holder(stage->perf.child.pid);
	/* One that is still being woken shows the call in which it slept. */
	tasks__own_activity(stage->reader, &activity);
	call = file__read_long(text__keepf("/proc/%d/syscall", stage->reader), -1);
	return has_ended(stage) || (activity.asleep && activity.asleep == activity.threads &&
				    (call__waits((u64)call) || call == SYS_restart_syscall));
}

static bool perf_is_stopped(void *context)
{
	return has_ended(context) || is_stopped(((struct stage *)context)->reader);
}

/* False if perf has ended, or is taken to hang. */
static bool await(struct stage *stage, bool (*holds)(void *context))
{
	if (!deadline__await(run__deadline(stage->run), holds, stage))
		stage->perf.invoked.hung = true;
	return !stage->perf.invoked.hung && !has_ended(stage);
}

static void play(struct stage *stage)
{
	if (await(stage, actor_is_parked) && await(stage, perf_waits) &&
	    !kill(stage->reader, SIGSTOP) && await(stage, perf_is_stopped)) {
		kill(stage->actor, SIGCONT);
		if (!await(stage, actor_is_parked) || tasks__gone(stage->actor))
			run__abandon(stage->run, VERDICT_BROKEN,
				     "the program did not finish its script");
		kill(stage->reader, SIGCONT);
		await(stage, perf_waits);
	}
	if (stage->actor && is_stopped(stage->actor))
		kill(stage->actor, SIGKILL);
}

static const char *start_program(struct stage *stage, const char *scripts)
{
	struct spawn spawn __spawn = { .dir = run__path(stage->run, SCRIPTED_FOLDER) };

	strv__add(&spawn.argv, run__path(stage->run, basename(SCRIPTED_PROGRAM)));
	strv__split(&spawn.argv, scripts);
	run__must(stage->run, child__spawn(&stage->program, &spawn), "cannot start the program");
	if (!await(stage, actor_is_parked))
		run__abandon(stage->run, VERDICT_BROKEN, "the program did not start");
	return text__keepf("--pid=%d", stage->actor);
}

/* The kernel calls some by another name than their number has. */
static char *read_format(const char *call)
{
	const char *names[] = { call, text__keepf("new%s", call), text__keepf("%s64", call),
				streq(call, "umount2") ? "umount" : call };
	char *format = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(names) && !format; i++)
		format = tracefs__read(text__keepf("syscalls:sys_enter_%s", names[i]), "format");
	return format;
}

static void observe_prototype(struct run *run, const char *call)
{
	char *format __free = read_format(call), *rest = format, *line, *names __free = NULL;

	while ((line = strsep(&rest, "\n"))) {
		const char *name;

		line[strcspn(line, ";")] = '\0';
		name = strrchr(line, ' ');
		if (starts_with(line, "\tfield:") && name && !starts_with(name, " common_") &&
		    !starts_with(name, " __"))
			text__append(&names, "%s", name);
	}
	if (format)
		run__observe(run, prototype, call, names);
}

static void observe_prototypes(struct run *run)
{
	struct strv calls __strv = {};
	struct made made = {};

	made__parse(&made, file__read(run__path(run, TRACE_LOG), SIZE_MAX / 2, NULL));
	vec_for_each(call, &made.calls)
		strv__add_once(&calls, call->name);
	strv_for_each(call, &calls)
		observe_prototype(run, call);
	made__free(&made);
}

static void drive(struct run *run)
{
	const struct scenario *scenario = &run->plan->scenario;
	const char *scripts = scenario__value(scenario, TRACE_SCRIPT_KEY), *target;
	const char *trace =
		text__keepf("trace %s --output=../" TRACE_OUTPUT, scenario->options ?: "");
	struct stage stage = { run };
	struct request request;

	request__read(&request, scenario);
	scripted__begin(run, "trace");
	if (!needs__lack("bpf_skeletons", run->setup)) {
		stage.perf.prepare = request.augments ? NULL : forbid_bpf;
		run__observe(run, bpf_programs, !request.augments);
	}
	target = request.attaches ? start_program(&stage, scripts) :
				    text__keepf("-- " SCRIPTED_PROGRAM " %s", scripts);
	if (request.replays)
		scripted__start(run, &stage.perf, "record",
				text__keepf("trace record -B -N --no-bpf-event " RING
					    " -o ../perf.data %s",
					    target));
	else
		scripted__start(run, &stage.perf, "trace",
				text__keepf("%s " RING " %s", trace, target));
	play(&stage);
	if (request.attaches)
		child__wait(&stage.program, run__deadline(run));
	if (scripted__await(run, &stage.perf) && request.replays) {
		/* It attaches its BPF programs even to read a file. */
		struct invocation replay = { .prepare = stage.perf.prepare };

		scripted__start(run, &replay, "trace",
				text__keepf("%s --input=../perf.data", trace));
		scripted__await(run, &replay);
	}
	child__kill(&stage.program);
	observe_prototypes(run);
	scripted__end(run);
}

static const struct adapter tracing = {
	.name = TRACE_TOOL,
	.key = TRACE_SCRIPT_KEY,
	SCRIPTED_ADAPTER,
	.plan = plan_calls,
	.drive = drive,
};
REGISTER(adapter, tracing);
