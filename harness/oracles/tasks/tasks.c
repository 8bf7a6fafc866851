// SPDX-License-Identifier: GPL-2.0-only
/* sideband: those records must say what /proc said. */
#include "oracles/tasks/tasks.h"
#include "oracles/stamps/checker.h"

/* perf's own limit on reading one process's maps, unless an option sets another. */
#define MAPS_TIMEOUT_SECONDS 0.5

bool sideband__timed_out(const struct evidence *evidence)
{
	return evidence->messages.maps_timed_out &&
	       evidence->ending.seconds_to_start >= MAPS_TIMEOUT_SECONDS &&
	       !(evidence->subject.uses && strstr(evidence->subject.uses, "proc-map-timeout"));
}

struct search {
	const struct evidence *evidence;
	const char **names;	  /* for each thread, the first that the recording gives it */
	struct segment *segments; /* for each, likewise the map that starts there */
	bool has_kernel;
};

static void take(struct search *search, const struct perfdata_record *record)
{
	const struct evidence *evidence = search->evidence;
	bool is_map = record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2;

	search->has_kernel |= is_map && starts_with(record->name, "[kernel.kallsyms]") &&
			      evidence->host.kernel_text - record->map_start < record->map_bytes;
	for (size_t i = 0; record->type == PERF_RECORD_COMM && i < evidence->thread.len; i++) {
		if (!search->names[i] && record->task_tid == evidence->thread.at[i].tid)
			search->names[i] = text__keep(record->name);
	}
	for (size_t i = 0; is_map && i < evidence->segment.len; i++) {
		if (!search->segments[i].path && record->task_pid == evidence->segment.at[i].pid &&
		    record->map_start == evidence->segment.at[i].start)
			search->segments[i] =
				(struct segment){ record->task_pid, record->map_start,
						  record->map_start + record->map_bytes,
						  record->map_offset, text__keep(record->name) };
	}
}

static struct finding *report(const struct violations *wrong, struct result *result,
			      const char *lacks)
{
	char *what __free = xasprintf("%s that the recording has otherwise than /proc had", lacks);
	struct finding *finding = violations__report(wrong, result, KIND_SIDEBAND, what);

	if (finding)
		facts__text(&finding->facts, FACT_WRONG, lacks);
	return finding;
}

static void compare(const struct search *search, const struct accounting *accounting,
		    struct result *result)
{
	const struct evidence *evidence = search->evidence;
	struct violations names = {}, maps = {};
	u64 absent_non_ascii = 0;
	struct finding *finding;

	/* oracles/stamps/sideband.c reports a task that is not described at all. */
	for (size_t i = 0; i < evidence->thread.len; i++) {
		if (search->names[i] && !streq(search->names[i], evidence->thread.at[i].comm))
			violations__add(&names, accounting, NULL,
					"task %u is '%s', and is described as '%s'",
					evidence->thread.at[i].tid, evidence->thread.at[i].comm,
					search->names[i]);
	}
	for (size_t i = 0; i < evidence->segment.len && !sideband__timed_out(evidence); i++) {
		const struct segment *due = &evidence->segment.at[i], *seen = &search->segments[i];

		absent_non_ascii += !seen->path && text__matches(due->path, "[^\001-\177]");
		if (!seen->path)
			violations__add(&maps, accounting, NULL,
					"process %u has no record of %s at %#" PRIx64, due->pid,
					due->path, due->start);
		else if (seen->end != due->end || seen->offset != due->offset ||
			 !streq(seen->path, due->path))
			violations__add(&maps, accounting, NULL,
					"process %u has %" PRIu64 " bytes from offset %#" PRIx64
					" of %.70s, described as %" PRIu64 " from %#" PRIx64
					" of %.70s",
					due->pid, due->end - due->start, due->offset, due->path,
					seen->end - seen->start, seen->offset, seen->path);
	}
	if (evidence->host.kernel_text && !accounting->summaries[0].attr.exclude_kernel &&
	    !search->has_kernel)
		violations__add(&maps, accounting, NULL, "the kernel has no map at %#" PRIx64,
				evidence->host.kernel_text);
	report(&names, result, "names");
	finding = report(&maps, result, "maps");
	if (finding) {
		facts__number(&finding->facts, FACT_MAPS, maps.count);
		facts__number(&finding->facts, FACT_ABSENT_NON_ASCII_MAPS, absent_non_ascii);
	}
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const char **names __free = xcalloc(evidence->thread.len + 1, sizeof(*names));
	struct segment *segments __free = xcalloc(evidence->segment.len + 1, sizeof(*segments));
	struct search search = { evidence, names, segments };
	const struct perfdata_record *record;
	char *path __free = NULL;
	struct perfdata *reader;

	if (!evidence->segment.len || !accounting->whole || !accounting->summaries ||
	    !accounting->summaries[0].is_perf_data || !accounting->summaries[0].stamped_samples)
		return;
	path = xasprintf("%s/%s", evidence->dir, evidence->source.at[0].path);
	reader = perfdata__open(path);
	if (!reader)
		return;
	/* They are written before the rings are first read. */
	while ((record = perfdata__next(reader)) && record->type != PERF_RECORD_SAMPLE)
		take(&search, record);
	perfdata__close(reader);
	compare(&search, accounting, result);
}

static const struct checker synthesized = { .finish = finish };
REGISTER(checker, synthesized);
