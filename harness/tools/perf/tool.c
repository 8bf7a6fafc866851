// SPDX-License-Identifier: GPL-2.0-only
#include "tools/perf/tool.h"

#include <fcntl.h>

#include "base/clock.h"
#include "base/file.h"
#include "run/plan/needs.h"

void perf_tool__prepare(struct spawn *spawn, const char *path, const char *arguments)
{
	/* In a folder where it can leave nothing, should it take the question for a command. */
	spawn->dir = "/proc";
	strv__add(&spawn->argv, path);
	strv__split(&spawn->argv, arguments);
	strv__split(&spawn->env, "PERF_CONFIG=/dev/null ASAN_OPTIONS=detect_leaks=0");
}

static int run(const char *path, const char *arguments, const char *env, char **said)
{
	struct spawn spawn __spawn = {};

	perf_tool__prepare(&spawn, path, arguments);
	strv__split(&spawn.env, env);
	return child__run(&spawn, deadline__in(PERF_ANSWER_SECONDS), said);
}

int perf_tool__ask(const char *path, const char *arguments, char **said)
{
	return run(path, arguments, NULL, said);
}

static char *ask(const char *path, const char *arguments, const char *env)
{
	char *said;

	run(path, arguments, env, &said);
	return said;
}

static bool is_script(const char *path)
{
	int file __close = open(path, O_RDONLY | O_CLOEXEC);
	char start[3] = "";

	return read(file, start, 2) == 2 && streq(start, "#!");
}

/*
 * The dynamic linker names each program as it starts, and the last is the one that answers. It
 * must do so on standard error, since the wrapper reads what uname prints.
 */
static const char *look_behind_wrapper(const char *path)
{
	static const char label[] = "transferring control: ";
	char *script __free = file__read(path, 1 << 16, NULL), *said __free = NULL, *last = NULL,
		     *version __free = NULL;

	if (!is_script(path) || !script || !strstr(script, "uname"))
		return path;
	said = ask(path, "version", "LD_DEBUG=files");
	for (char *at = said; (at = strstr(at, label));)
		last = at += strlen(label);
	if (!last || *last != '/' || !strstr(last, "perf version"))
		return path;
	last[strcspn(last, "\n")] = '\0';
	/* A static perf is not named. */
	version = ask(last, "version", NULL);
	return strstr(version, "perf version") ? text__keep(last) : path;
}

const struct perf_tool *perf_tool__probe(const char *path, bool for_guest)
{
	struct perf_tool *perf = xcalloc(1, sizeof(*perf));
	char *line __free = NULL;

	perf->path = text__keep(for_guest ? look_behind_wrapper(path) : path);
	perf->is_script = is_script(perf->path);
	perf->build_options =
		ask(perf->path, "version --build-options", "ASAN_OPTIONS=help=1:detect_leaks=0");
	line = text__grep(perf->build_options, "^perf version [0-9]");
	perf->version = text__keep(line ? line + strlen("perf version ") : "");
	perf->absent =
		line ? NULL :
		       text__grep(perf->build_options,
				  "perf not found for kernel|linux-perf-[0-9.]+ is not installed");
	perf->sanitized = strstr(perf->build_options, "AddressSanitizer");
	return perf;
}

/* True only if it says that it was built without that feature. */
static bool lacks(const struct perf_tool *perf, const char *feature)
{
	char *pattern __free = xasprintf("^ *%s: \\[ *OFF", feature);

	return perf && text__matches(perf->build_options, pattern);
}

const struct strv *perf_tool__options(const struct perf_tool *perf, const char *command)
{
	static VEC(struct listing {
		const struct perf_tool *perf;
		const char *command;
		struct strv *names;
	}) listings;
	char *question __free = xasprintf("%s --list-opts", command), *said __free = NULL;
	struct strv words __strv = {}, *names;

	vec_for_each(listing, &listings) {
		if (listing->perf == perf && streq(listing->command, command))
			return listing->names;
	}
	names = xcalloc(1, sizeof(*names));
	*vec_push(&listings) = (struct listing){ perf, command, names };
	said = perf ? ask(perf->path, question, NULL) : NULL;
	if (text__matches(said, "^(--[a-z-]+ )*--(event|input) "))
		strv__split(&words, said);
	strv_for_each(word, &words) {
		if (starts_with(word, "--"))
			strv__add(names, word + 2);
	}
	return names;
}

static const char *probe_perf(const struct need *need, const struct setup *setup)
{
	if (setup->perf && setup->perf->absent)
		return text__keepf(
			"%s is only a wrapper, and says: %s; install the perf of this kernel, or give --perf PATH",
			setup->perf->path, setup->perf->absent);
	return setup->perf ? NULL : "perf is not on PATH; install it, or give --perf PATH";
}
NEED(perf, "perf", "a perf to test", probe_perf);

static const char *probe_feature(const struct need *need, const struct setup *setup)
{
	if (!lacks(setup->perf, need->name))
		return NULL;
	return text__keepf(
		"this perf was built without %s; %s", need->name,
		text__matches(need->name, "bpf_skeletons|libpython|libslang") ?
			"a distribution's perf has that, and so does one of scripts/build-perf --full" :
			"--perf newest builds one with it");
}
NEED(libtraceevent, "libtraceevent", "tracepoints in perf", probe_feature);
NEED(zstd, "zstd", "perf record -z", probe_feature);
NEED(libpython, "libpython", "perf script -s with Python", probe_feature);
NEED(libslang, "libslang", "the browser of perf report and perf top", probe_feature);
NEED(aio, "aio", "perf record --aio", probe_feature);
NEED(dwarf, "dwarf", "perf record --call-graph dwarf", probe_feature);
NEED(bpf_skeletons, "bpf_skeletons", "perf record -u, from 6.17 on", probe_feature);

static const char *probe_python(const struct need *need, const struct setup *setup)
{
	char *folder __free =
		setup->perf ? xstrdup(ask(setup->perf->path, "--exec-path", NULL)) : NULL;

	if (!folder)
		return probe_perf(need, setup);
	text__trim(folder);
	if (lacks(setup->perf, "libpython"))
		return "this perf was built without Python; distributions' builds have it";
	return access(text__keepf("%s/scripts/python", folder), R_OK) ?
		       text__keepf(
			       "this perf has no scripts in %s; install them, or set PERF_EXEC_PATH",
			       folder) :
		       NULL;
}
NEED(python, "perf-python", "perf script's Python scripts", probe_python);
