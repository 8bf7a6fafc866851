// SPDX-License-Identifier: GPL-2.0-only
/* The tool "symbols", which builds the program, records it, and has each reader show it. */
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/file.h"
#include "base/version.h"
#include "oracles/symbols/symbols.h"
#include "run/machine/mounts.h"
#include "run/plan/needs.h"
#include "tools/perf/tool.h"
#include "workloads/compiled/names.h"

#define RECORD "record --no-bpf-event -e page-faults:u -c 1 -d -T -m {ring} "
#define STAMPS " -i perf.data --comms " STAMPING
#define FIELDS " -F addr,ip,sym,symoff,dso,srcline"
#define REPORT "report --stdio -q --no-children" STAMPS
#define ROWS REPORT " -n -g none -t ';' -s comm,"
#define PROBE_GROUP "perftorture"
/* A stack of ours, and what the kernel adds to that for a signal if it does not say. */
#define STACK_BYTES 1024UL
#define SIGNAL_FRAME_BYTES 5120UL
/* With these, a ring holds a whole run, however late perf comes to read it. */
#define MOST_SAMPLES 320
#define OTHER_SAMPLE_BYTES 512

/* perf would give addr2line one second, which a busy machine does not. */
#define PATIENCE "[core]\naddr2line-timeout = 600000\n"
#define NAMESPACES "unshare --mount --pid --fork --kill-child "

SCENARIO_KEY(ways, WAYS_KEY, FIELD_WORDS);

static const char *probe_namespaces(const struct need *need, const struct setup *setup)
{
	struct spawn spawn __spawn = {};

	strv__split(&spawn.argv, NAMESPACES "mount --bind /tmp /tmp");
	return child__run(&spawn, deadline__in(PERF_ANSWER_SECONDS), NULL) ?
		       "it takes namespaces that perf may enter; run as root outside a container" :
		       NULL;
}
NEED(namespaces, "namespaces", "naming a program in a container", probe_namespaces);

static bool has_program(const char *name)
{
	char *path __free = file__which(name);

	return path;
}

static bool lists(const struct perf_tool *perf, const char *feature, const char *state)
{
	return perf &&
	       text__matches(perf->build_options, text__keepf(" %s: \\[ *%s", feature, state));
}

static bool takes(const struct perf_tool *perf, const char *command, const char *option)
{
	return strv__has(perf_tool__options(perf, command), option);
}

/* It is a script, which a perf that was never installed does not find. */
static bool has_archive(const struct perf_tool *perf)
{
	char *folder __free = NULL;

	if (!perf || has_program("perf-archive") ||
	    perf_tool__ask(perf->path, "--exec-path", &folder))
		return true;
	text__trim(folder);
	return !access(text__keepf("%s/perf-archive", folder), X_OK);
}

static const char *find_lack(const struct recipe *recipe, const struct perf_tool *perf)
{
	struct strv tools __strv = {}, features __strv = {};

	if (!embedded__find("compiled/driver.o")->size)
		return "the compiled program exists only for x86-64 and arm64";
	strv__split(&tools, recipe__all(recipe, tools));
	strv_for_each(tool, &tools) {
		if (!has_program(tool))
			return text__keepf("%s is not on PATH; install it", tool);
	}
	strv__split(&features, recipe__all(recipe, feature));
	strv_for_each(feature, &features) {
		if (!lists(perf, feature, "on"))
			return text__keepf("this perf was built without %s", feature);
	}
	if (lists(perf, "libelf", "OFF"))
		return "this perf was built without libelf; --perf newest builds one with it";
	if (perf && recipe__has(recipe, "llvm-addr2line") && !takes(perf, "report", "addr2line"))
		return "this perf can talk to no addr2line but that of binutils; --perf newest builds one that can";
	if (perf && strstr(recipe__all(recipe, record), "buildid-mmap") &&
	    !version__at_least(perf->version, "5.12") && !takes(perf, "record", "buildid-mmap"))
		return "this perf has no option --buildid-mmap; --perf newest builds a newer one";
	if (recipe__has(recipe, "archive") && !has_archive(perf))
		return "this perf has no perf-archive; install it, or put it on PATH";
	return NULL;
}

static u64 dump_bytes(const struct recipe *recipe)
{
	if (!recipe__has(recipe, "dwarf"))
		return 0;
	if (!recipe__has(recipe, "signal"))
		return STACK_BYTES;
	return STACK_BYTES + roundup(MAX(getauxval(AT_MINSIGSTKSZ), SIGNAL_FRAME_BYTES), 8UL);
}

static int plan_symbols(struct plan *plan)
{
	const struct scenario *scenario = &plan->scenario;
	struct recipe recipe;

	if (recipe__parse(&recipe, scenario__value(scenario, WAYS_KEY)))
		return -EINVAL;
	if (scenario->command || scenario->options || scenario->select || scenario->ring ||
	    scenario->faults || scenario->duration || scenario->inject || scenario->config)
		return fail(-EINVAL,
			    WAYS_KEY " take no command, options, ring, faults or duration");
	if (plan->subject.is_stand_in)
		return fail(-EINVAL, "it tests a command of perf's own");
	strv__add(&plan->needs, "perf");
	if (recipe__has(&recipe, "dwarf") || traits__have(recipe__all(&recipe, scenes), "probed"))
		strv__add(&plan->needs, "dwarf");
	if (recipe__has(&recipe, "container"))
		strv__add(&plan->needs, "namespaces");
	if (recipe__has(&recipe, "uprobes"))
		strv__split(&plan->needs, "guest libtraceevent");
	plan->lack = find_lack(&recipe, plan->perf);
	plan->subject.version = plan->perf ? plan->perf->version : NULL;
	plan->short_kallsyms = true;
	plan->terms.ring_bytes = scenario__ring_bytes(
		text__keepf("%luB", MOST_SAMPLES * (dump_bytes(&recipe) + OTHER_SAMPLE_BYTES)));
	plan->settings.name = ".perfconfig";
	plan->settings.text = text__keepf(PATIENCE "%s\n", recipe__script(&recipe, settings));
	strv__add(&plan->env, "PERF_CONFIG_NOSYSTEM=1");
	return 0;
}

static const char *fill(const char *line, const char *placeholder, const char *value)
{
	char *word __free = text__quote(value);

	return text__adopt(text__replace(line, placeholder, word));
}

/* Runs a command of perf's and observes it. What it printed is kept under that word. */
static bool perf(const struct workshop *shop, const char *prints, const char *line)
{
	struct run *run = shop->run;
	struct strv argv __strv = {};
	struct reader reader = { .prints = prints };
	char *shown __free = NULL;

	/* Each of the others might spend its deadline too. */
	if (run->state == RUN_HUNG)
		return false;
	strv__add(&argv, "perf");
	line = fill(line, "{ring}", text__keepf("%luK", run->plan->terms.ring_bytes >> 10));
	line = fill(fill(line, "{program}", shop->program), "{library}", shop->library);
	strv__split(&argv, fill(line, "{folder}", shop->folder));
	shown = strv__quote(&argv);
	reader.name = text__keep(argv.at[1]);
	reader.program = text__keepf("perf %s (%s)", reader.name, prints);
	reader.printed = text__keepf("%s-%s.out", reader.name, prints);
	if (streq(prints, "recording"))
		run__observe(run, ending, shown);
	dprintf(shop->commands, "%s >%s\n", shown, reader.printed);
	free(argv.at[0]);
	argv.at[0] = xstrdup(run->plan->perf->path);
	run__reader(run, &reader, &argv, NULL);
	evidence__put(&run->evidence, reader, &reader);
	if (reader.hung)
		run->state = RUN_HUNG;
	return !reader.hung && !reader.status;
}

/* Starts the program, and returns its id when it waits to be recorded. */
static long start(const struct workshop *shop, struct child *child)
{
	struct spawn spawn __spawn = { .dir = shop->folder };
	char pid[32] = "";
	int ends[2];

	if (mkfifo(text__keepf("%s/" RUNNING_FILE, shop->folder), 0600) || pipe2(ends, O_CLOEXEC))
		run__abandon(shop->run, VERDICT_BROKEN, "cannot make a pipe: %m");
	if (recipe__has(&shop->recipe, "container")) {
		strv__split(&spawn.argv,
			    NAMESPACES "sh -c 'mount --bind . /tmp && exec \"$@\"' sh");
		strv__addf(&spawn.argv, "/tmp/%s", basename(shop->program));
		strv__add(&spawn.argv, "/tmp");
	} else {
		strv__extend(&spawn.argv,
			     (char *[]){ (char *)shop->program, (char *)shop->folder, NULL });
	}
	strv__split(&spawn.argv,
		    text__keepf(ACCOUNT_FILE " %s", recipe__all(&shop->recipe, scenes)));
	spawn.out = ends[1];
	run__must(shop->run, child__spawn(child, &spawn), "cannot start the program");
	close(ends[1]);
	if (!deadline__poll(run__deadline(shop->run), &(struct pollfd){ ends[0], POLLIN }, 1) ||
	    read(ends[0], pid, sizeof(pid) - 1) <= 0)
		run__abandon(shop->run, VERDICT_BROKEN, "the program did not get ready");
	close(ends[0]);
	return strtol(pid, NULL, 10);
}

/* The second run has twice the samples. */
static bool record(const struct workshop *shop, struct child *child, bool is_second)
{
	const struct recipe *recipe = &shop->recipe;
	const char *suffix = is_second ? "2" : "", *scenes = recipe__all(recipe, scenes);
	char *line __free =
		xasprintf(RECORD "%s -o " RECORDED_FILE "%s", recipe__all(recipe, record), suffix);
	bool went_well;

	if (dump_bytes(recipe))
		text__append(&line, " --call-graph dwarf,%lu", dump_bytes(recipe));
	if (traits__have(scenes, "attached"))
		text__append(&line, " -p %ld -- cat {folder}/" RUNNING_FILE, start(shop, child));
	else
		text__append(&line, " -- {program} {folder} " ACCOUNT_FILE " %s %s", scenes,
			     is_second ? "twice" : "");
	went_well = perf(shop, is_second ? "second-run" : "recording", line);
	unlink(text__keepf("%s/" RUNNING_FILE, shop->folder));
	return !rename(text__keepf("%s/" ACCOUNT_FILE, shop->folder),
		       text__keepf(ACCOUNT_FILE "%s", suffix)) &&
	       went_well;
}

static void lend(const struct workshop *shop, const char *name)
{
	const char *lent = text__keepf("/tmp/%s", name);
	size_t size = 0;
	char *bytes __free = file__read(text__keepf("%s/%s", shop->folder, name), 1 << 20, &size);
	int fd __close = -1;

	run__lend_file(shop->run, lent, "");
	fd = open(lent, O_WRONLY | O_CLOEXEC | O_NOFOLLOW);
	run__must(shop->run, fd < 0 ? -errno : file__write_all(fd, bytes, bytes ? size : 0),
		  "cannot write %s", lent);
}

/* Readers look for these in /tmp, and perf inject writes there. They go when the run ends. */
static void lend_generated(const struct workshop *shop, u64 pid)
{
	if (recipe__has(&shop->recipe, "map-file") && !recipe__has(&shop->recipe, "container"))
		lend(shop, text__keepf("perf-%lu.map", pid));
	if (!recipe__has(&shop->recipe, "jitdump-tmp"))
		return;
	lend(shop, text__keepf("jit-%lu.dump", pid));
	for (int i = 1; i <= GENERATED_PIECES; i++)
		lend(shop, text__keepf("jitted-%lu-%d.so", pid, i));
}

/* All that happens between recording and reading. */
static bool take_steps(const struct workshop *shop)
{
	const char *after = recipe__script(&shop->recipe, after), *error;

	run__must(shop->run, dir__copy(RECORDED_FILE, "perf.data"), "cannot copy the recording");
	chmod("perf.data", 0600);
	for (size_t i = 0; i < shop->recipe.len; i++) {
		if (shop->recipe.at[i]->then && !perf(shop, "step", shop->recipe.at[i]->then))
			return false;
		rename("next.data", "perf.data");
	}
	workshop__observe_cache(shop);
	dprintf(shop->commands, "%s",
		*after ? "# Here the files were changed, as the ways say.\n" : "");
	error = *after ? workshop__script(shop, after) : NULL;
	if (error)
		run__abandon(shop->run, VERDICT_BROKEN, "cannot change the files: %s", error);
	return true;
}

static void show(const struct workshop *shop, const char *prints, const char *line)
{
	perf(shop, prints, text__keepf("%s %s", line, recipe__all(&shop->recipe, read)));
}

static void annotate(const struct workshop *shop, const struct answers *answers,
		     const char *function)
{
	if (answers__stamp_in(answers, function) && has_program("objdump") &&
	    !(shop->recipe.lost & LOST_NAMES))
		show(shop, text__keepf("annotation-%s", function),
		     text__keepf("annotate --stdio -n -i perf.data -s %s", function));
}

static void probe(const struct workshop *shop, const struct answers *answers)
{
	const struct true_stamp *stamp = answers__stamp_in(answers, "probed");
	bool is_set = recipe__has(&shop->recipe, "uprobes");
	const char *option = is_set ? "-a" : "-D";

	if (!stamp ||
	    !perf(shop, is_set ? "step" : "probe-points",
		  text__keepf("probe -x {program} %s '" PROBE_GROUP ":function=probed argument' "
			      "%s '" PROBE_GROUP ":line=program.c:%lu local'",
			      option, option, stamp->frames.at->line)) ||
	    !is_set)
		return;
	if (perf(shop, "step",
		 "record --no-bpf-event -e '" PROBE_GROUP ":*' -o probed.data -- "
		 "{program} {folder} " ACCOUNT_FILE " probed"))
		perf(shop, "probe-hits", "script -i probed.data -F event,trace");
	perf(shop, "removal", "probe -d '" PROBE_GROUP ":*'");
}

static void probe_all(const struct workshop *shop, const struct answers *answers)
{
	question_list questions = questions__list(shop, answers);

	vec_for_each(question, &questions) {
		evidence__put(&shop->run->evidence, question, question);
		if (!question->is_repeat)
			perf(shop, question->prints,
			     text__keepf("probe -x {program} %s", question->options));
	}
	free(questions.at);
}

static void read_all(const struct workshop *shop, const struct answers *answers,
		     bool addr2line_errs)
{
	const struct recipe *recipe = &shop->recipe;
	const char *inlines = "";

	/* perf puts this before its own folder, and that before PATH. */
	strv__addf(&shop->run->spawn.env, "PERF_EXEC_PATH=%s/bin", shop->home);
	show(shop, "addresses", "script -G" STAMPS FIELDS);
	if (addr2line_errs && addr2line__was_run()) {
		run__observe(shop->run, toolchain, .addr2line_errs = true);
		inlines = " --no-inline";
	}
	if (recipe__has(recipe, "call-graph")) {
		show(shop, "stacks", text__keepf("script" STAMPS FIELDS "%s", inlines));
		show(shop, "by-stack",
		     text__keepf(REPORT " -s comm -g folded,0,caller,function,count%s", inlines));
	}
	/* These views depend on no scene, and each takes its time. */
	if (!recipe__has(recipe, "scene")) {
		if (recipe__has(recipe, "call-graph"))
			show(shop, "tree",
			     text__keepf(REPORT " -n -s comm -g graph,0,caller,function,count%s",
					 inlines));
		show(shop, "instructions", "script -G" STAMPS " -F addr,insn");
		show(shop, "hierarchy", REPORT " -n -g none -t ';' --hierarchy -s comm,sym,dso");
	}
	show(shop, "by-symbol", ROWS "sym");
	show(shop, "by-line", ROWS "srcline");
	show(shop, "by-file", ROWS "srcfile");
	if (recipe__has(recipe, "two-runs"))
		show(shop, "changes",
		     "diff -p -t ';' -s comm,sym --comms " STAMPING " perf.data " RECORDED_FILE
		     "2");
	annotate(shop, answers, "plain_leaf");
	annotate(shop, answers, "library_outer");
	annotate(shop, answers, "lined");
	perf(shop, "ids", "buildid-list -i perf.data");
	perf(shop, "hit-ids", "buildid-list --with-hits -i perf.data");
	probe(shop, answers);
	if (recipe__has(recipe, "probe-all"))
		probe_all(shop, answers);
}

/* A perf that lets one choose prefers libdw. */
static bool uses_libunwind(const struct workshop *shop)
{
	const struct perf_tool *tool = shop->run->plan->perf;

	return recipe__has(&shop->recipe, "dwarf") && lists(tool, "libunwind", "on") &&
	       (recipe__has(&shop->recipe, "libunwind") || !takes(tool, "report", "unwind-style"));
}

static void drive(struct run *run)
{
	char *home __free = realpath(run->dir, NULL);
	struct workshop shop = { run, .home = home };
	struct child program = {};
	struct answers answers = {};

	/* No frame of the C library is judged, and unpacking its lines takes most of the time. */
	mounts__cover("/usr/lib/debug");
	run__end_workload(run);
	run__must(run, !home || chdir(home) ? -errno : 0, "cannot enter %s", run->dir);
	shop.commands = open("commands", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	recipe__parse(&shop.recipe, scenario__value(&run->plan->scenario, WAYS_KEY));
	run__observe(run, toolchain, uses_libunwind(&shop), !addr2line__provide(&shop));
	workshop__build(&shop);
	run__observe(run, source, RECORDED_FILE, RECORDED_FILE, FORMAT_PERF_DATA);
	if (record(&shop, &program, false) && !answers__read(&answers, ACCOUNT_FILE) &&
	    answers.ended && !answers__add_samples(&answers, RECORDED_FILE) &&
	    (!recipe__has(&shop.recipe, "two-runs") || record(&shop, &program, true))) {
		bool addr2line_errs = addr2line__errs(&shop, &answers);

		lend_generated(&shop, answers.pid);
		if (take_steps(&shop))
			read_all(&shop, &answers, addr2line_errs);
	}
	child__kill(&program);
	answers__free(&answers);
	close(shop.commands);
	/* These hold links, and copies of the machine's libraries. */
	dir__remove(".debug");
	dir__remove("bin");
	run__observe(run, finish, true);
}

static const struct adapter naming = {
	.name = SYMBOLS_TOOL,
	.key = WAYS_KEY,
	.carriers = "page-fault",
	.select = "",
	.plan = plan_symbols,
	.drive = drive,
};
REGISTER(adapter, naming);
