// SPDX-License-Identifier: GPL-2.0-only
/* What commands are given: recordings that are made on the spot, and programs to run. */
#include <fcntl.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/file.h"
#include "formats/perfdata/perfdata.h"
#include "oracles/sweep/sweep.h"

#define FAULTS "-e page-faults/period=1/u "
/* Some kernels refuse a plain user any call graph that could have their frames. */
#define RECORD "perf record --user-callchains -o NAME "
#define PIPE "perf record --user-callchains -o - >NAME "
#define SAMPLES "samples counted"

/* The first of each kind gets every option. In "counted" ones, each record is shown as one sample.
 */
static const struct recording {
	const char *name, *kinds, *line;
	enum side side;
} recordings[] = {
	{ "calls", SAMPLES, RECORD FAULTS "-g --sample-cpu ./pie" },
	{ "default", SAMPLES, RECORD "./pie spin" },
	{ "timer", SAMPLES, RECORD "-e cpu-clock/period=500000/u -g ./fixed spin" },
	{ "fixed", SAMPLES, RECORD FAULTS "-g ./fixed" },
	{ "shifted", SAMPLES, RECORD FAULTS "./shifted" },
	{ "overlaid", SAMPLES, RECORD FAULTS "./pie overlay" },
	{ "dwarf", SAMPLES, RECORD FAULTS "--call-graph dwarf,1024 -m 128 ./pie" },
	{ "group", "samples", RECORD "-e '{page-faults/period=1/u,minor-faults:u}:S' -i ./pie" },
	{ "two-events", SAMPLES, RECORD FAULTS "-e minor-faults/period=3/u -s ./pie" },
	{ "addresses", SAMPLES " memory",
	  RECORD FAULTS "-d -W --data-page-size --code-page-size --user-regs=sp ./pie" },
	{ "side-band", SAMPLES, RECORD FAULTS "--switch-events --buildid-mmap -k mono ./pie" },
	{ "attached", SAMPLES, "./pie attach " RECORD FAULTS },
	{ "no-maps", SAMPLES, "./pie attach " RECORD FAULTS "--synth=no" },
	{ "loss", SAMPLES, RECORD FAULTS "-m 1 ./pie stall" },
	{ "replaced", SAMPLES,
	  "cp pie gone && " RECORD FAULTS "./gone && rm gone && cp fixed gone" },
	{ "generated", SAMPLES, RECORD FAULTS "-k mono ./pie generate" },
	{ "injected", SAMPLES,
	  RECORD FAULTS "-k mono --call-graph dwarf,1024 ./pie generate && mv NAME out/raw && "
			"perf inject --jit -i out/raw -o NAME && rm out/raw" },
	{ "compressed", SAMPLES, RECORD FAULTS "-z ./pie" },
	{ "directory", SAMPLES, RECORD FAULTS "--threads ./pie" },
	{ "pipe", SAMPLES, PIPE FAULTS "-g ./pie" },
	{ "older", SAMPLES, RECORD FAULTS "-g ./pie", SIDE_MACHINE },
	{ "older-pipe", SAMPLES, PIPE FAULTS "./pie", SIDE_MACHINE },
	{ "syscalls", SAMPLES " syscalls",
	  RECORD "-e raw_syscalls:sys_enter,raw_syscalls:sys_exit ./pie" },
	{ "sched", "sched",
	  RECORD
	  "-e sched:sched_switch,sched:sched_waking,sched:sched_wakeup,sched:sched_wakeup_new "
	  "-e sched:sched_process_fork,sched:sched_stat_runtime -g ./pie" },
	{ "kmem", "kmem",
	  RECORD
	  "-e kmem:kmalloc,kmem:kfree,kmem:kmem_cache_alloc,kmem:kmem_cache_free ./pie child" },
	{ "lock", "lock",
	  "perf record -o NAME -e lock:contention_begin,lock:contention_end -g ./pie" },
	{ "counts", "counts", "perf stat record -o NAME -e page-faults:u,task-clock:u ./pie" },
};

#define ATTACH "../pie attach "

/* They include the paths on which perf must fall back, or refuse. */
static const struct input programs[] = {
	{ "program", "record stat", "", FAULTS "-- ../pie" },
	{ "default", "record stat trace", "", "-- ../pie" },
	{ "attached", "record stat", ATTACH, FAULTS },
	{ "attached", "trace", ATTACH, "-e chdir,openat" },
	{ "group", "record stat", "", "-e '{cpu-clock,page-faults}:Su' -- ../pie" },
	{ "mixed-group", "record stat", "", "-e '{cpu-clock,cycles}:u' -- ../pie" },
	{ "hardware", "record stat", "", "-e branch-misses:u -- ../pie" },
	{ "tracepoint", "record stat trace", "", "-e syscalls:sys_enter_chdir -- ../pie" },
	{ "breakpoint", "record stat", "", "-e mem:0x1000/8:w:u -- ../pie" },
	{ "unknown-event", "record stat trace", "", "-e no-such-event -- ../pie" },
	{ "no-program", "record stat trace", "", "-- ./absent" },
	{ "failing", "record stat trace", "", "-- sh -c 'exit 3'" },
	{ "replaced", "record", "cp ../pie app; cp ../fixed new; ",
	  FAULTS "-- sh -c './app; mv new app'" },
	{ "pipe", "record", "", FAULTS "-o - -- ../pie" },
	{ "pie", "program", "", "../pie" },
	{ "fixed", "program", "", "../fixed" },
	{ "shifted", "program", "", "../shifted" },
	{ "nothing", "nothing", "", "" },
};

static bool is_of_kind(const char *kinds, const char *kind)
{
	struct strv words __strv = {};

	strv__split(&words, kinds);
	return strv__has(&words, kind);
}

struct sampled {
	u64 time, ip;
	u32 pid, tid, cpu;
};

static int by_time(const void *a, const void *b)
{
	const struct sampled *first = a, *second = b;

	return (first->time > second->time) - (first->time < second->time);
}

/* The filters keep what is like the last sample, and the middle third of the time. */
static void survey(struct input *input, const char *path)
{
	struct perfdata *reader = perfdata__open(path);
	const struct perfdata_record *record;
	VEC(struct sampled) all = {};
	struct filter *filters = input->filters;
	bool has_cpus = true;

	while (reader && (record = perfdata__next(reader))) {
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		*vec_push(&all) = (struct sampled){ record->time, record->ip, record->pid,
						    record->tid, record->cpu };
		has_cpus &= (record->fields & PERF_SAMPLE_CPU) > 0;
	}
	vec_sort(&all, by_time);
	input->samples = all.len;
	if (all.len) {
		const struct sampled *last = &all.at[all.len - 1];
		u64 from = all.at[all.len / 3].time, to = all.at[2 * all.len / 3].time;

		filters[0] = (struct filter){ "tid", text__keepf("%u", last->tid) };
		filters[1] = (struct filter){ "pid", text__keepf("%u", last->pid) };
		filters[2] =
			(struct filter){ "time", text__keepf("%lu.%09lu,%lu.%09lu",
							     from / 1000000000, from % 1000000000,
							     to / 1000000000, to % 1000000000) };
		filters[3] =
			(struct filter){ has_cpus ? "cpu" : NULL, text__keepf("%u", last->cpu) };
		vec_for_each(each, &all) {
			filters[0].samples += each->tid == last->tid;
			filters[1].samples += each->pid == last->pid;
			filters[2].samples += from <= each->time && each->time <= to;
			filters[3].samples += each->cpu == last->cpu;
		}
	}
	free(all.at);
	perfdata__close(reader);
}

static void make_recording(struct sweep *sweep, const struct recording *recording,
			   input_list *inputs)
{
	const char *file = text__keepf("%s.data", recording->name);
	char *line __free = text__replace(recording->line, "NAME", file);
	enum side side = recording->side ?: sweep->perfs[SIDE_OLD] ? SIDE_OLD : SIDE_NEW;
	struct input input = { recording->name, recording->kinds, "",
			       text__keepf("-i ../%s", file) };
	struct outcome made __outcome = {};

	if (sweep->perfs[side])
		sweep__invoke(sweep, side, SWEEP_HOME, line, &made);
	/* Our own probe has opened that event, so this one has no excuse. */
	if (recording == recordings && (made.status || made.hung)) {
		sweep__keep(sweep, "record", "err", made.err, strlen(made.err));
		run__observe(sweep->run, suspect, line, "record", .name = "record",
			     .status = made.status, .hung = made.hung, .must_succeed = true);
	}
	if (!sweep->perfs[side] || made.status || made.hung) {
		run__observe(sweep->run, left_out, file,
			     made.err ? "perf cannot make it here" :
					"there is no older perf on PATH");
		return;
	}
	/* The same bytes from a file take another path. */
	if (starts_with(recording->line, PIPE)) {
		input.before = text__keepf("cat ../%s | ", file);
		input.after = "-i -";
	}
	survey(&input, text__keepf(SWEEP_HOME "/%s", file));
	*vec_push(inputs) = input;
}

void sweep__make_inputs(struct sweep *sweep, const char *kind, input_list *inputs)
{
	embedded_for_each(program, "subject/*") {
		int fd __close = open(text__keepf(SWEEP_HOME "/%s", basename(program->path)),
				      O_WRONLY | O_CREAT | O_CLOEXEC, 0777);

		run__must(sweep->run,
			  fd < 0 ? -errno : file__write_all(fd, program->text, program->size),
			  "cannot write a program");
	}
	for (size_t i = 0; i < ARRAY_SIZE(recordings); i++) {
		if (is_of_kind(recordings[i].kinds, kind))
			make_recording(sweep, &recordings[i], inputs);
	}
	for (size_t i = 0; i < ARRAY_SIZE(programs); i++) {
		if (is_of_kind(programs[i].kinds, kind))
			*vec_push(inputs) = programs[i];
	}
}
