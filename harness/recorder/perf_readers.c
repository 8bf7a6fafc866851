// SPDX-License-Identifier: GPL-2.0-only
#include "recorder/perf_readers.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "perfdata/perfdata.h"

struct subject {
	struct stage *stage;
	const char *path;
	struct recording ours;
};

static struct finding *accuse(const struct subject *subject, const char *reader, const char *kind,
			      const char *what)
{
	struct finding *finding =
		result__find(subject->stage->result, kind, "perf %s %s", reader, what);

	facts__add(&finding->facts, "reader", "%s", reader);
	facts__add_flag(&finding->facts, "pipe", subject->ours.pipe);
	facts__add_flag(&finding->facts, "file-is-damaged", subject->ours.unreadable);
	return finding;
}

static bool ended_cleanly(const struct subject *subject, const char *reader, int status,
			  const char *said)
{
	char *complaint __free = text__grep(
		said, "[Ff]ailed to (process|read)|[Cc]an't parse|[Cc]ouldn't decompress");
	char *ending __free = child__describe(MAX(status, 0)), *what __free = NULL;

	if (status < 0 && status != -ETIMEDOUT)
		stage__abandon(subject->stage, VERDICT_BROKEN, "cannot run perf %s: %s", reader,
			       strerror(-status));
	what = xasprintf("ended with %s on the recording%s%s", ending, complaint ? ": " : "",
			 complaint ? complaint : "");
	if (status < 0)
		accuse(subject, reader, "hang", "did not finish reading the recording");
	else if (WIFSIGNALED(status))
		accuse(subject, reader, "crash", what);
	else if ((status || complaint) && !subject->ours.unreadable)
		facts__add(&accuse(subject, reader, "parse-error", what)->facts, "said", "%s",
			   complaint ? complaint : "nothing");
	return !status && !complaint && !subject->ours.unreadable;
}

/* Returns the reader's standard output, open for reading, or NULL if that means nothing. */
static FILE *run_reader(const struct subject *subject, const char *reader, struct strv *arguments)
{
	struct stage *stage = subject->stage;
	char *name __free = xasprintf("%s.out", reader), *said __free = NULL;
	const char *printed = stage__path(stage, name);
	int in __close = subject->ours.pipe ? open(subject->path, O_RDONLY | O_CLOEXEC) : -1;
	int out __close = open(printed, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	struct spawn spawn __spawn = { .in = MAX(in, 0), .out = out };
	int status;

	strv__add(&spawn.argv, stage->perf->path);
	strv__add(&spawn.argv, reader);
	strv__add(&spawn.argv, "-i");
	strv__add(&spawn.argv, subject->ours.pipe ? "-" : subject->path);
	strv__extend(&spawn.argv, arguments->at);
	strv__extend(&spawn.env, stage->spawn.env.at);
	status = out < 0 ? -errno : child__run(&spawn, stage__patience(stage), &said);
	return ended_cleanly(subject, reader, status, said) ? fopen(printed, "re") : NULL;
}

static void compare_count(const struct subject *subject, const char *reader, u64 theirs)
{
	u64 ours = subject->ours.records[PERF_RECORD_SAMPLE];
	char *what __free =
		xasprintf("sees %" PRIu64 " samples in a recording of %" PRIu64, theirs, ours);

	if (theirs != ours)
		facts__add(&accuse(subject, reader, "parse-error", what)->facts, "sees", "%" PRIu64,
			   theirs);
}

static void compare_report(const struct subject *subject)
{
	static const char label[] = " SAMPLE events:";
	struct strv arguments __strv = {};
	char line[256];
	u64 samples = 0;
	FILE *out;

	strv__add(&arguments, "--stats");
	out = run_reader(subject, "report", &arguments);
	if (!out)
		return;
	/* The sum over all events comes first. */
	while (!samples && fgets(line, sizeof(line), out)) {
		if (strstr(line, label))
			samples = strtoul(strstr(line, label) + strlen(label), NULL, 10);
	}
	fclose(out);
	compare_count(subject, "report", samples);
}

static void compare_script(const struct subject *subject)
{
	struct strv arguments __strv = {};
	u64 samples = 0, digest = 0;
	char line[256], *at;
	FILE *out;

	strv__split(&arguments, "--ns -F tid,time");
	out = run_reader(subject, "script", &arguments);
	if (!out)
		return;
	while (fgets(line, sizeof(line), out)) {
		u64 tid = strtoul(line, &at, 10), seconds = strtoul(at, &at, 10);

		if (*at != '.')
			continue;
		digest += recording__digest((u32)tid,
					    seconds * 1000000000 + strtoul(at + 1, NULL, 10));
		samples++;
	}
	fclose(out);
	compare_count(subject, "script", samples);
	if (samples == subject->ours.records[PERF_RECORD_SAMPLE] && digest != subject->ours.digest)
		accuse(subject, "script", "parse-error",
		       "shows threads or times that the recording does not hold");
}

static void summarise(struct subject *subject)
{
	const struct source source = { .name = subject->path };

	recording__read(&subject->ours, subject->path, subject->stage->ledger, &source, NULL);
}

void perf_readers__compare(struct stage *stage, const char *path)
{
	struct subject subject = { stage, path };

	summarise(&subject);
	compare_report(&subject);
	if (subject.ours.untimed)
		result__note(stage->result,
			     "perf script was not compared, since samples have no time");
	else
		compare_script(&subject);
}

static void compare_sideband(const struct subject *before, const struct subject *after)
{
	static const u32 kept[] = { PERF_RECORD_COMM, PERF_RECORD_FORK,	 PERF_RECORD_EXIT,
				    PERF_RECORD_MMAP, PERF_RECORD_MMAP2, PERF_RECORD_LOST };

	for (size_t i = 0; !after->ours.unreadable && i < ARRAY_SIZE(kept); i++) {
		u64 had = before->ours.records[kept[i]], has = after->ours.records[kept[i]];
		char *what __free = xasprintf("kept %" PRIu64 " of %" PRIu64 " %s records", has,
					      had, perfdata__type_name(kept[i]));

		if (has < had)
			accuse(before, "inject",
			       kept[i] == PERF_RECORD_LOST ? "silent-loss" : "sideband", what);
	}
}

const char *perf_readers__inject(struct stage *stage, const char *path)
{
	char *name __free = xasprintf("injected-%s", strrchr(path, '/') + 1);
	struct subject before = { stage, path }, after = { stage, stage__path(stage, name) };
	struct strv arguments __strv = {};
	FILE *out;

	summarise(&before);
	if (before.ours.unreadable)
		return path;
	strv__split(&arguments,
		    streq(stage->scenario->inject, "plain") ? "" : stage->scenario->inject);
	strv__add(&arguments, "-o");
	strv__add(&arguments, after.path);
	out = run_reader(&before, "inject", &arguments);
	if (!out)
		return path;
	fclose(out);
	summarise(&after);
	compare_sideband(&before, &after);
	return after.path;
}
