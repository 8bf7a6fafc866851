// SPDX-License-Identifier: GPL-2.0-only
#include "cli/session/watch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/proc/call.h"
#include "oracles/tap/watch/follow.h"
#include "oracles/tap/watch/output.h"
#include "oracles/tap/watch/perf.h"
#include "run/machine/machine.h"
#include "run/noise.h"
#include "run/plan/needs.h"
#include "run/run.h"

static bool took_our_output;
static int command_output = STDOUT_FILENO;

static void find_lack(const struct setup *setup, struct watched *watched)
{
	char *program __free = file__which(watched->command->at[0]);
	const char *lack = needs__lack("proc", setup);

	lack = lack ? lack : program__tracing_lack(program);
	lack = lack ? lack : needs__lack("ptrace", setup);
	watched->untraced = lack;
	watched->lack = lack ? lack : needs__lack("tap", setup);
}

static void describe(const struct watched *watched)
{
	char *messages __free = xasprintf("%s/" EVIDENCE_MESSAGES, watched->dir);
	const struct machine *machine = machine__get();
	struct plan plan __plan = {};

	perf_watched__describe(&plan, watched->program,
			       watched->words.len ? &watched->words : watched->command);
	plan.terms.copies_rings |= watched->records;
	plan.terms.must_overflow = watched->stall;
	plan.terms.to_pipe = watched->streams;
	evidence__put(watched->log, subject, &plan.subject);
	evidence__add(watched->log, host, machine->kernel, machine->is_guest);
	evidence__put(watched->log, terms, &plan.terms);
	messages__observe(&plan.dialect, &(struct message_files){ messages }, watched->log);
}

static bool has_changed(const char *path, const struct stat *before)
{
	struct stat now;

	return !stat(path, &now) && (S_ISREG(now.st_mode) || S_ISDIR(now.st_mode)) &&
	       (now.st_ino != before->st_ino ||
		memcmp(&now.st_mtim, &before->st_mtim, sizeof(now.st_mtim)));
}

/* Where the recorder could not be traced, only its options say where its recording is. */
static int run_and_find_output(struct watched *watched)
{
	const char *output = perf_watched__output(watched->command);
	struct stat before = {};
	int err;

	if (output && stat(output, &before))
		before = (struct stat){};
	err = watch__run(watched);
	/* One that gave up, or was killed, need not have finished it. */
	if (err || !output || watched->words.len || !has_changed(output, &before) ||
	    (WIFEXITED(watched->status) ? watched->status : WTERMSIG(watched->status) == SIGKILL))
		return err;
	return watch_output__add_untraced(watched->dir, output, watched->log);
}

/* NULL, or why we could not do our part, as a lasting text. */
static const char *run_command(const struct settings *settings, struct watched *watched)
{
	int err;

	if (settings->noise) {
		noise__start();
		if (!noise__resume())
			return "stress-ng does not run";
	}
	find_lack(&settings->setup, watched);
	err = run_and_find_output(watched);
	noise__pause();
	evidence__add(watched->log, launch,
		      .events_lack = needs__lack("perf-events", &settings->setup));
	describe(watched);
	took_our_output = watched->records_to_ours;
	return err ? text__keepf("cannot watch %s: %s", watched->command->at[0], strerror(-err)) :
		     NULL;
}

void watch__gather(const struct settings *settings, const struct scenario *scenario,
		   const char *dir)
{
	int log __close = evidence__begin(dir, scenario);
	struct strv command __strv = {};
	struct watched watched = { &command,
				   dir,
				   &log,
				   settings->setup.intrusive,
				   scenario->faults,
				   settings->resident,
				   .is_perf = perf_watched__samples };
	const char *lack, *trouble = NULL;

	strv__split(&command, scenario->command);
	lack = perf_watched__lack(&command, &settings->setup);
	if (!lack)
		trouble = run_command(settings, &watched);
	evidence__add(&log, finish, true, lack ? lack : trouble,
		      lack    ? VERDICT_SKIP :
		      trouble ? VERDICT_BROKEN :
				VERDICT_PASS);
	free(watched.program);
	strv__free(&watched.words);
}

void watch__hand_over_output(const char *dir, const char *shared)
{
	static const char *const names[] = { WATCH_STDOUT, WATCH_STDERR };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		char *from __free = xasprintf("%s/%s", dir, names[i]);
		char *to __free = xasprintf("%s/%s", shared, names[i]);

		dir__copy(from, to);
		unlink(from);
	}
}

void watch__yield_output(const struct outputs *outputs)
{
	vec_for_each(output, &outputs->files) {
		if (streq(output->path, "-") && !took_our_output)
			return;
	}
	fflush(stdout);
	command_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	dup2(STDERR_FILENO, STDOUT_FILENO);
}

static void print_file(const char *shared, const char *name, int to)
{
	char *path __free = xasprintf("%s/%s", shared, name), block[1 << 16];
	int from __close = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
	ssize_t got;

	while ((got = read(from, block, sizeof(block))) > 0 &&
	       !file__write_all(to, block, (size_t)got))
		;
	unlink(path);
}

void watch__print_output(const char *shared)
{
	fflush(stdout);
	print_file(shared, WATCH_STDOUT, command_output);
	print_file(shared, WATCH_STDERR, STDERR_FILENO);
}
