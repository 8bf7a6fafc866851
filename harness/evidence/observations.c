// SPDX-License-Identifier: GPL-2.0-only
#include "base/cpus.h"
#include "evidence/evidence.h"

#define ONE(name, ...) \
	REGISTER_OBSERVATION(name, .member = offsetof(struct evidence, name), __VA_ARGS__)
#define LIST(name, ...) ONE(name, .is_list = true, __VA_ARGS__)

static bool span_is_valid(const void *element, const struct evidence *evidence)
{
	const struct ledger *ledger = evidence->ledger;
	const struct span *span = element;
	size_t index = (size_t)(span - evidence->span.at);

	if (!ledger)
		return true;
	return span->end >=
		       (index < ledger->streams ? ledger->first : (span - ledger->streams)->end) &&
	       span->end <= ledger__emitted(&ledger->slots[index % ledger->streams]) + 1 &&
	       span->cpu >= -1 && span->cpu < MAX_CPUS && span->demand <= DEMAND_FORBIDDEN;
}

static bool source_is_valid(const void *element, const struct evidence *evidence)
{
	const struct source *source = element;

	return source->windows <= evidence->window.len &&
	       !text__matches(source->path, OUTSIDE_FOLDER);
}

static bool reader_is_valid(const void *element, const struct evidence *evidence)
{
	const struct reader *reader = element;

	return reader->source < evidence->source.len &&
	       !text__matches(reader->printed, OUTSIDE_FOLDER);
}

/* Any other verdict is for judging to give. */
static bool finish_is_valid(const void *element, const struct evidence *evidence)
{
	const struct finish *finish = element;

	return !finish->reason || finish->verdict == VERDICT_SKIP ||
	       finish->verdict == VERDICT_BROKEN;
}

ONE(subject);
ONE(host);
ONE(terms);
ONE(earlier);
ONE(course);
ONE(ending);
ONE(messages);
ONE(witness);
ONE(kernel);
ONE(reproducers);
ONE(finish, .is_valid = finish_is_valid);
LIST(window);
LIST(span, .is_valid = span_is_valid);
LIST(checkup);
LIST(quarter);
LIST(source, .required = "name", .is_valid = source_is_valid);
LIST(reader, .required = "name program prints", .is_valid = reader_is_valid);
REGISTER_OBSERVATION(pattern, .is_list = true, .required = "text");
REGISTER_OBSERVATION(feature, .is_list = true, .required = "name value");
REGISTER_OBSERVATION(kept_files, .is_list = true);
REGISTER_OBSERVATION(clocks, .is_list = true);
