// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/checker.h"

struct finding *result__find(struct result *result, enum kind kind, const char *fmt, ...)
{
	struct finding *finding = vec_push(&result->findings);
	char *message __free = NULL;
	va_list args;

	va_start(args, fmt);
	message = xvasprintf(fmt, args);
	va_end(args);
	*finding = (struct finding){ kind, xstrdup(finding_kinds[kind]), text__printable(message) };
	return finding;
}

void result__find_damage(struct result *result, const char *name, const struct summary *summary,
			 u64 number)
{
	static const char *const damages[] = {
		[DAMAGE_OTHER] = "other",
		[DAMAGE_NO_HEADER] = "no-header",
		[DAMAGE_UNFINISHED] = "unfinished",
		[DAMAGE_TRUNCATED] = "truncated",
		[DAMAGE_COMPRESSED_TAIL] = "compressed-tail",
		[DAMAGE_COMPRESSION] = "compression",
		[DAMAGE_UNDESCRIBED] = "undescribed",
		[DAMAGE_MISSING_PART] = "missing-part",
		[DAMAGE_TRACING_DATA] = "tracing-data",
	};
	struct facts *facts =
		&result__find(result, KIND_PARSE_ERROR, "%s: %s", name, summary->error)->facts;

	facts__text(facts, FACT_READER, "ours");
	facts__text(facts, FACT_ERROR, summary->error);
	facts__text(facts, FACT_DAMAGE, damages[summary->damage]);
	facts__number(facts, FACT_FILE_NUMBER, number);
}

struct finding *result__find_ignored(struct result *result, const char *option, const char *how)
{
	struct finding *finding;

	vec_for_each(earlier, &result->findings) {
		if (streq(facts__get_text(&earlier->facts, FACT_OPTION), option) &&
		    streq(facts__get_text(&earlier->facts, FACT_HOW), how))
			return NULL;
	}
	finding = result__find(result, KIND_IGNORED_OPTION, "%s was given, but %s", option, how);
	facts__text(&finding->facts, FACT_OPTION, option);
	facts__text(&finding->facts, FACT_HOW, how);
	return finding;
}

void violations__add(struct violations *violations, const struct accounting *accounting,
		     const struct record *record, const char *fmt, ...)
{
	char what[240];
	va_list args;

	++*accounting->violations;
	if (violations->count++)
		return;
	va_start(args, fmt);
	vsnprintf(what, sizeof(what), fmt, args);
	va_end(args);
	if (record)
		snprintf(violations->first, sizeof(violations->first),
			 "%s (%.100s, at %" PRIu64 ")", what, accounting->source.name,
			 record->place);
	else
		snprintf(violations->first, sizeof(violations->first), "%s", what);
}

struct finding *violations__report(const struct violations *violations, struct result *result,
				   enum kind kind, const char *what)
{
	if (!violations->count)
		return NULL;
	return result__find(result, kind, "%s: %" PRIu64 "; the first: %s", what, violations->count,
			    violations->first);
}
