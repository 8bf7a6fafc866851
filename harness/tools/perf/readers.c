// SPDX-License-Identifier: GPL-2.0-only
/* Running perf's own readers on a recording. */
#include "formats/perfdata/perfdata.h"
#include "tools/perf/common.h"

const char *perf__complaint(const struct reader *reader)
{
	return text__adopt(text__grep(
		reader->said,
		"[Ff]ailed to (process|read)|[Cc]an't parse|[Cc]ouldn't decompress|^Invalid HEADER_|"
		"^incompatible file format"));
}

bool perf__has_read(const struct reader *reader)
{
	return !reader->hung && !reader->status && !perf__complaint(reader);
}

/* perf reads the form for a pipe only from its standard input. */
static bool is_pipe(const char *path)
{
	struct perfdata *reader = perfdata__open(path);
	bool is = reader && (perfdata__next(reader), streq(perfdata__form(reader), "pipe"));

	perfdata__close(reader);
	return is;
}

static bool is_damaged(const char *path)
{
	struct perfdata *reader = perfdata__open(path);
	bool is;

	while (reader && perfdata__next(reader))
		;
	is = !reader || perfdata__error(reader);
	perfdata__close(reader);
	return is;
}

static void read_with(struct run *run, struct reader *reader, const char *path,
		      const struct strv *options)
{
	struct strv argv __strv = {};
	bool pipe = is_pipe(path);

	strv__add(&argv, run->plan->program);
	strv__add(&argv, reader->name);
	strv__add(&argv, "-i");
	strv__add(&argv, pipe ? "-" : path);
	strv__extend(&argv, options->at);
	run__reader(run, reader, &argv, pipe ? path : NULL);
}

void perf__read(struct run *run, const struct source *source, struct reader reader,
		const char *options)
{
	struct strv words __strv = {};

	strv__split(&words, options);
	read_with(run, &reader, run__path(run, source->path), &words);
	evidence__put(&run->evidence, reader, &reader);
}

u64 perf_record__add_source(struct run *run, struct source *source)
{
	const char *path = run__path(run, source->path), *options = run->plan->scenario.inject;
	const char *copy = text__keepf("injected-%s", source->name);
	bool prints_copy = text__matches(options, "(^| )-o -( |$)");
	struct reader reader = { "inject", "perf inject", "copy",
				 .printed = prints_copy ? copy : NULL };
	struct strv words __strv = {};

	if (!options || is_damaged(path))
		return run__add_source(run, source);
	strv__split(&words, streq(options, "plain") ? "" : options);
	if (!prints_copy) {
		strv__add(&words, "-o");
		strv__add(&words, run__path(run, copy));
	}
	read_with(run, &reader, path, &words);
	source->superseded = perf__has_read(&reader) && !is_damaged(run__path(run, copy));
	reader.source = run__add_source(run, source);
	evidence__put(&run->evidence, reader, &reader);
	if (!perf__has_read(&reader))
		return reader.source;
	source->name = source->path = copy;
	source->superseded = !source->superseded;
	source->is_copy = true;
	return run__add_source(run, source);
}
