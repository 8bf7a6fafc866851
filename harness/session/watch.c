// SPDX-License-Identifier: GPL-2.0-only
#include "session/watch.h"

#include "machine/machine.h"
#include "perf/watched.h"
#include "plan/needs.h"
#include "proc/call.h"
#include "run/noise.h"
#include "run/run.h"
#include "run/watch.h"
#include "util/file.h"

static bool took_our_output;

static const char *find_lack(const struct settings *settings, const struct strv *command)
{
	char *program __free = file__which(command->at[0]);
	const char *lack = perf_watched__lack(command, &settings->setup);

	lack = lack ? lack : needs__lack("proc", &settings->setup);
	lack = lack ? lack : program__tracing_lack(program);
	return lack ? lack : needs__lack("tap", &settings->setup);
}

static void describe(const struct watched *watched)
{
	char *messages __free = xasprintf("%s/" EVIDENCE_MESSAGES, watched->dir);
	const struct machine *machine = machine__get();
	struct plan plan __plan = {};

	perf_watched__describe(&plan, watched->program,
			       watched->words.len ? &watched->words : watched->command);
	plan.terms.must_overflow = watched->stall;
	plan.terms.to_pipe = watched->streams;
	evidence__put(watched->log, subject, &plan.subject);
	evidence__add(watched->log, host, machine->kernel, machine->is_guest);
	evidence__put(watched->log, terms, &plan.terms);
	messages__observe(&plan.dialect, &(struct message_files){ messages }, watched->log);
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
	err = watch__run(watched);
	noise__pause();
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
	struct watched watched = {
		&command, dir, &log, settings->setup.intrusive, scenario->faults, settings->resident
	};
	const char *lack, *trouble = NULL;

	strv__split(&command, scenario->command);
	lack = find_lack(settings, &command);
	if (!lack)
		trouble = run_command(settings, &watched);
	evidence__add(&log, finish, true, lack ? lack : trouble,
		      lack    ? VERDICT_SKIP :
		      trouble ? VERDICT_BROKEN :
				VERDICT_PASS);
	free(watched.program);
	strv__free(&watched.words);
}

bool watch__took_our_output(void)
{
	return took_our_output;
}
