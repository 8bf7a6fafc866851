// SPDX-License-Identifier: GPL-2.0-only
/* ignored-option: the events that a recording describes, against what was asked of them. */
#include "formats/perfdata/attr.h"
#include "oracles/stamps/checker.h"

static const char *name_of(const struct perfdata_event *event)
{
	return event->attr.type == PERF_TYPE_SOFTWARE ? software_event__name(event->attr.config) :
							event->name;
}

/* An event may be named twice, with other terms, so any one of that name may keep the promise. */
static const char *find_fault(const struct asked *asked, const struct perfdata *reader,
			      bool *dumps_stack)
{
	const struct perfdata_event *event;
	bool found = false;
	u64 value = 0;

	for (unsigned int i = 0; (event = perfdata__event(reader, i)); i++) {
		/* A recording without tracing data cannot name its tracepoints. */
		if (event->attr.type == PERF_TYPE_TRACEPOINT && !event->name && asked->event &&
		    strchr(asked->event, ':'))
			return NULL;
		if (asked->event && !streq(name_of(event), asked->event))
			continue;
		if (!asked->field || !attr__get(&event->attr, asked->field, &value) ||
		    (value & asked->mask) == asked->value)
			return NULL;
		found = true;
		*dumps_stack |= !!(event->attr.sample_type & PERF_SAMPLE_STACK_USER);
	}
	if (!asked->field)
		return text__keepf("the recording has no event %s", asked->event);
	if (!asked->event)
		return text__keepf("no event has %s set", asked->field);
	if (!found)
		return NULL;
	if (asked->mask == 1 || asked->mask == UINT64_MAX)
		return text__keepf("%s has %s %" PRIu64 ", and not %" PRIu64, asked->event,
				   asked->field, value, asked->value);
	return text__keepf("%s has %s %#" PRIx64 ", which %s %#" PRIx64, asked->event, asked->field,
			   value, asked->value ? "lacks" : "includes",
			   (value ^ asked->value) & asked->mask);
}

static void check_events(const struct evidence *evidence, const struct source *source,
			 struct result *result)
{
	char *path __free = xasprintf("%s/%s", evidence->dir, source->path);
	struct perfdata *reader = perfdata__open(path);
	const struct perfdata_record *record;

	if (!reader)
		return;
	/* In a pipe, the events are known only once the kernel's records begin. */
	while ((record = perfdata__next(reader)) && record->type >= PERFDATA_FIRST_OF_PERF)
		;
	vec_for_each(asked, &evidence->asked) {
		bool dumps_stack = false;
		const char *fault =
			perfdata__event(reader, 0) ? find_fault(asked, reader, &dumps_stack) : NULL;
		struct finding *finding =
			fault ? result__find_ignored(result, asked->option, fault) : NULL;

		if (finding)
			facts__flag(&finding->facts, FACT_DUMPS_STACK, dumps_stack);
	}
	perfdata__close(reader);
}

/* A recorder may have rings for its own ends too, of any size. */
static void check_rings(const struct evidence *evidence, struct result *result)
{
	bool found = !evidence->mapping.len;

	vec_for_each(mapping, &evidence->mapping)
		found |= mapping->bytes == evidence->terms.ring_bytes;
	if (!found && evidence->promises.ring && evidence->terms.ring_bytes)
		result__find_ignored(
			result, evidence->promises.ring,
			text__keepf("its rings have %" PRIu64 " bytes, and not %" PRIu64,
				    evidence->mapping.at[0].bytes, evidence->terms.ring_bytes));
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct ending *ending = &evidence->ending;
	struct strv unchecked __strv = {};

	if (evidence->asked.len && accounting->summaries && evidence->source.len &&
	    accounting->summaries[0].is_perf_data && !accounting->summaries[0].unreadable)
		check_events(evidence, &evidence->source.at[0], result);
	check_rings(evidence, result);
	if (ending->seconds_to_start > 0 &&
	    ending->seconds_to_start * 1000 < (double)evidence->promises.delay_ms)
		result__find_ignored(result, "--delay", "it began to record sooner");
	if (!evidence->promises.unchecked)
		return;
	strv__split(&unchecked, evidence->promises.unchecked);
	facts__list(&result->facts, FACT_UNCHECKED, &unchecked);
	result__note(result, "not checked for its effect: %s", evidence->promises.unchecked);
}

static const struct checker asked = { .finish = finish };
REGISTER(checker, asked);
