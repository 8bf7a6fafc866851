// SPDX-License-Identifier: GPL-2.0-only
/*
 * Running a scenario in a guest: the guest replays it, and the host takes the
 * result from there. A guest that goes down costs that scenario alone.
 */
#include <errno.h>

#include "proc/warden.h"
#include "run/runner.h"
#include "util/file.h"
#include "vm/vm.h"

static struct vm *vm;
static bool is_up;

static void shut_down(void)
{
	vm__free(vm);
	vm = NULL;
}

static int boot(const struct settings *settings, char **error)
{
	const struct vm_options options = { settings->kernel, (unsigned int)settings->vm_cpus,
					    (unsigned int)settings->vm_memory_mb, warden__scratch(),
					    true };
	int err = 0;

	if (!vm) {
		err = vm__prepare(&options, &vm, error);
		atexit(shut_down);
	}
	if (!err && !is_up)
		err = vm__boot(vm, error);
	is_up = !err;
	return err;
}

const char *guest__describe(const struct settings *settings)
{
	char *error = NULL, *description __free = NULL;
	int err = boot(settings, &error);

	if (err == -EINTR)
		return "";
	if (err)
		die(err == -EINVAL ? EXIT_USAGE : EXIT_BROKEN, "%s", error);
	description = vm__describe(vm);
	return text__keep(description);
}

static void keep_console(const char *dir)
{
	char *path __free = xasprintf("%s/console.log", dir), *console __free = vm__console_log(vm);

	file__write(path, console);
}

static void report_downfall(enum vm_outcome outcome, struct result *result)
{
	char *console __free = vm__console_log(vm);
	char *cause __free = text__grep(console, "BUG: |Oops|general protection|Kernel panic");

	result->verdict = VERDICT_FAIL;
	if (outcome == VM_HUNG)
		result__find(result, "hang", "the guest stopped answering; see console.log");
	else
		result__find(result, "crash", "the guest's kernel went down: %s",
			     cause ? cause : "see console.log");
}

/* The guest kept its evidence in a folder of its own within dir. */
static void lift_evidence(const char *folder, const char *dir)
{
	struct strv names __strv = {};

	dir__list(folder, &names);
	strv_for_each(name, &names) {
		char *from __free = xasprintf("%s/%s", folder, name),
			   *to __free = xasprintf("%s/%s", dir, name);

		dir__move(from, to);
	}
}

static void take_result(const char *dir, const struct vm_result *ran, struct result *result)
{
	json_t *json = json_loads(ran->output, 0, NULL);
	char *out __free = xasprintf("%s/out", dir);

	if (result__from_json(result, json_array_get(json_object_get(json, "cases"), 0)))
		result__conclude(result, VERDICT_BROKEN,
				 "the harness in the guest exited with %d: %.300s", ran->code,
				 ran->errors);
	if (result->folder)
		lift_evidence(result->folder, dir);
	dir__remove(out);
	free(result->folder);
	free(result->rerun);
	result->folder = result->rerun = NULL;
	json_decref(json);
}

bool guest__play(const struct settings *settings, const struct scenario *scenario, const char *dir,
		 struct result *result)
{
	char *path __free = xasprintf("%s/scenario.ini", dir), *error __free = NULL;
	struct scenario filled = *scenario;
	struct strv argv __strv = {};
	struct vm_result ran = {};
	int outcome = boot(settings, &error);

	scenario__fill_defaults(&filled);
	strv__add(&argv, file__self());
	strv__split(&argv, "replay --intrusive --no-known-bugs --no-blame --json -");
	strv__addf(&argv, "--out=%s/out", dir);
	strv__extend(&argv, settings->guest_options.at);
	strv__add(&argv, path);
	if (!outcome)
		outcome = scenario__save(scenario, path);
	if (!outcome)
		outcome = vm__run(vm, &argv, runner__time_limit(&filled) + 30, &ran);
	is_up = outcome == VM_RAN;
	if (outcome == VM_RAN)
		take_result(dir, &ran, result);
	else if (outcome > 0)
		report_downfall((enum vm_outcome)outcome, result);
	else
		result__conclude(result, VERDICT_BROKEN, "no guest: %s",
				 error ? error : strerror(-outcome));
	keep_console(dir);
	vm_result__free(&ran);
	return !warden__interrupted();
}
