// SPDX-License-Identifier: GPL-2.0-only
/* perf's own readers, as subjects. What they make of a recording is evidence too. */
#include <errno.h>
#include <fcntl.h>

#include "base/file.h"
#include "formats/perfdata/perfdata.h"
#include "oracles/stamps/accounting.h"
#include "tools/perf/common.h"

static FILE *run_reader(struct run *run, struct reader *reader, const struct strv *argv,
			const char *input)
{
	const char *printed = reader->printed ? run__path(run, reader->printed) :
						text__keepf("%s/%s.out", run->dir, reader->name);
	int in __close = input ? open(input, O_RDONLY | O_CLOEXEC) : -1;
	int out __close = open(printed, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	/* perf kvm and perf stat print their tables among their messages. */
	struct spawn spawn __spawn = {
		.in = MAX(in, 0),
		.out = out,
		.err = reader->shows == SHOWS_EXITS || reader->shows == SHOWS_COUNT ? out : 0
	};
	char *said __free = NULL, *table __free = NULL, *complaint __free = NULL;
	int status;

	strv__extend(&spawn.argv, argv->at);
	strv__extend(&spawn.env, run->spawn.env.at);
	status = out < 0 ? -errno : child__run(&spawn, run__deadline(run), &said);
	if (status < 0 && status != -ETIMEDOUT)
		run__abandon(run, VERDICT_BROKEN, "cannot run %s: %s", reader->program,
			     strerror(-status));
	table = spawn.err ? file__read(printed, 1 << 20, NULL) : NULL;
	complaint = text__grep(
		table ? table : said,
		"[Ff]ailed to (process|read)|[Cc]an't parse|[Cc]ouldn't decompress|^Invalid HEADER_|"
		"^incompatible file format");
	reader->complaint = complaint ? text__keep(complaint) : NULL;
	reader->hung = status < 0;
	reader->status = MAX(status, 0);
	return fopen(printed, "re");
}

FILE *perf_readers__run(struct run *run, struct reader *reader, const struct strv *arguments,
			const char *input)
{
	struct strv argv __strv = {};

	strv__add(&argv, run->plan->program);
	strv__extend(&argv, arguments->at);
	return run_reader(run, reader, &argv, input);
}

void perf_readers__other(struct run *run, const struct source *source, u64 index)
{
	const struct scenario *scenario = &run->plan->scenario;
	const char *path = run__path(run, source->path);
	struct reader reader = { "other", "the reader",
				 streq(scenario->reader_prints, "script") ? SHOWS_FRAMES :
				 streq(scenario->reader_prints, "folded") ? SHOWS_FOLDED :
									    SHOWS_BUILD_IDS,
				 index, .printed = "reader.out" };
	struct strv argv __strv = {};
	FILE *out;

	strv__split(&argv, scenario->reader_command);
	strv__fill(&argv, "{perf}", run->plan->program);
	strv__fill(&argv, "{input}", path);
	out = run_reader(run, &reader, &argv,
			 strstr(scenario->reader_command, "{input}") ? NULL : path);
	if (out)
		fclose(out);
	evidence__put(&run->evidence, reader, &reader);
}

/* What our own reader makes of a recording decides how, and whether, perf's are run. */
struct glance {
	bool pipe, damaged, untimed;
};

static struct glance glance_at(const char *path)
{
	struct perfdata *reader = perfdata__open(path);
	const struct perfdata_record *record;
	struct glance glance = { .damaged = true };

	if (!reader)
		return glance;
	while ((record = perfdata__next(reader)))
		glance.untimed |=
			record->type == PERF_RECORD_SAMPLE && !(record->fields & PERF_SAMPLE_TIME);
	glance.pipe = streq(perfdata__form(reader), "pipe");
	glance.damaged = perfdata__error(reader);
	perfdata__close(reader);
	return glance;
}

static FILE *read_with(struct run *run, struct reader *reader, const char *path, bool pipe,
		       const struct strv *more)
{
	struct strv arguments __strv = {};

	strv__add(&arguments, reader->name);
	strv__add(&arguments, "-i");
	strv__add(&arguments, pipe ? "-" : path);
	strv__extend(&arguments, more->at);
	return perf_readers__run(run, reader, &arguments, pipe ? path : NULL);
}

/* The sum over all events comes first. */
static void take_stats(struct reader *reader, const char *line)
{
	static const char label[] = " SAMPLE events:";

	if (!reader->count && strstr(line, label))
		reader->count = strtoul(strstr(line, label) + strlen(label), NULL, 10);
}

static void take_sample(struct reader *reader, const char *line)
{
	char *at;
	u64 tid = strtoul(line, &at, 10), seconds = strtoul(at, &at, 10);

	if (*at != '.')
		return;
	reader->digest +=
		sample__digest((u32)tid, seconds * 1000000000 + strtoul(at + 1, NULL, 10));
	reader->count++;
}

static void count_with(struct run *run, struct reader reader, const char *path, bool pipe,
		       const char *options, void (*take)(struct reader *reader, const char *line))
{
	struct strv more __strv = {};
	char line[256];
	FILE *out;

	strv__split(&more, options);
	out = read_with(run, &reader, path, pipe, &more);
	while (out && fgets(line, sizeof(line), out))
		take(&reader, line);
	if (out)
		fclose(out);
	evidence__put(&run->evidence, reader, &reader);
}

void perf_readers__count(struct run *run, const struct source *source, u64 index)
{
	const char *path = run__path(run, source->path);
	const struct reader script = { "script", "perf script", SHOWS_DIGEST, index };
	struct glance glance = glance_at(path);

	count_with(run, (struct reader){ "report", "perf report", SHOWS_SAMPLES, index }, path,
		   glance.pipe, "--stats", take_stats);
	if (glance.untimed)
		evidence__put(&run->evidence, reader, &script);
	else
		count_with(run, script, path, glance.pipe, "--ns -F tid,time", take_sample);
}

void perf_readers__show(struct run *run, const struct source *source, struct reader reader,
			const char *options)
{
	const char *path = run__path(run, source->path);
	struct strv more __strv = {};
	FILE *out;

	strv__split(&more, options);
	out = read_with(run, &reader, path, glance_at(path).pipe, &more);
	if (out)
		fclose(out);
	evidence__put(&run->evidence, reader, &reader);
}

u64 perf_readers__inject(struct run *run, struct source *source)
{
	const char *path = run__path(run, source->path),
		   *copy = text__keepf("injected-%s", source->name);
	const char *options = run->plan->scenario.inject;
	struct reader reader = { "inject", "perf inject", SHOWS_COPY };
	struct glance glance = glance_at(path);
	struct strv more __strv = {};
	bool copied;
	FILE *out;

	if (glance.damaged)
		return run__add_source(run, source);
	strv__split(&more, streq(options, "plain") ? "" : options);
	if (text__matches(options, "(^| )-o -( |$)")) {
		reader.printed = copy;
	} else {
		strv__add(&more, "-o");
		strv__add(&more, run__path(run, copy));
	}
	out = read_with(run, &reader, path, glance.pipe, &more);
	reader.printed = NULL;
	if (out)
		fclose(out);
	copied = !reader.hung && !reader.status && !reader.complaint;
	source->superseded = copied && !glance_at(run__path(run, copy)).damaged;
	reader.source = run__add_source(run, source);
	evidence__put(&run->evidence, reader, &reader);
	if (!copied)
		return reader.source;
	source->name = source->path = copy;
	source->superseded = !source->superseded;
	source->is_copy = true;
	return run__add_source(run, source);
}
