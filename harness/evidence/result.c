// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/result.h"

#include <stdarg.h>

const char *const finding_kinds[] = {
	"parse-error",	  "silent-loss", "phantom-loss", "needless-loss", "corrupt",
	"duplicate",	  "unrequested", "misordered",	 "misattributed", "sideband",
	"stale-snapshot", "group-fd",	 "crash",	 "hang",	  "abort",
	"spin",		  "fd-leak",	 "memory-leak",	 "heap",	  "kernel-warning",
	"ignored-option", NULL,
};

const char *verdict__name(enum verdict verdict)
{
	static const char *const names[] = { "pass", "fail", "xfail", "xpass", "skip", "broken" };

	return names[verdict];
}

static __printf(1, 0) char *printable(const char *fmt, va_list args)
{
	char *raw, *text;

	if (vasprintf(&raw, fmt, args) < 0)
		die(EXIT_BROKEN, "out of memory");
	text = text__printable(raw);
	free(raw);
	return text;
}

void facts__add(struct strv *facts, const char *key, const char *fmt, ...)
{
	va_list args;
	char *value;

	va_start(args, fmt);
	value = printable(fmt, args);
	va_end(args);
	strv__addf(facts, "%s=%s", key, value);
	free(value);
}

void facts__add_flag(struct strv *facts, const char *key, bool value)
{
	facts__add(facts, key, "%s", value ? "yes" : "no");
}

const char *facts__get(const struct strv *facts, const char *key)
{
	strv_for_each(fact, facts) {
		if (starts_with(fact, key) && fact[strlen(key)] == '=')
			return fact + strlen(key) + 1;
	}
	return NULL;
}

struct finding *result__find(struct result *result, const char *kind, const char *fmt, ...)
{
	struct finding *finding = vec_push(&result->findings);
	va_list args;

	va_start(args, fmt);
	finding->kind = xstrdup(kind);
	finding->message = printable(fmt, args);
	va_end(args);
	return finding;
}

void result__note(struct result *result, const char *fmt, ...)
{
	va_list args;
	char *note;

	va_start(args, fmt);
	note = printable(fmt, args);
	va_end(args);
	strv__add(&result->notes, note);
	free(note);
}

void result__conclude(struct result *result, enum verdict verdict, const char *fmt, ...)
{
	char *old = result->reason;
	va_list args;

	va_start(args, fmt);
	result->verdict = verdict;
	result->reason = printable(fmt, args);
	va_end(args);
	free(old);
}

static void free_marks(mark_list *marks)
{
	vec_for_each(mark, marks)
		free(mark->label);
	free(marks->at);
}

void result__free(struct result *result)
{
	vec_for_each(finding, &result->findings) {
		free(finding->kind);
		free(finding->message);
		strv__free(&finding->facts);
		free(finding->known_bug);
		free(finding->blame);
		free(finding->blame_evidence);
	}
	vec_for_each(timeline, &result->timelines) {
		free_marks(&timeline->gaps);
		free_marks(&timeline->loss_reports);
		free_marks(&timeline->faults);
		free_marks(&timeline->unwanted);
	}
	free(result->findings.at);
	free(result->timelines.at);
	strv__free(&result->notes);
	strv__free(&result->facts);
	free(result->name);
	free(result->reason);
	free(result->command);
	free(result->rerun);
	free(result->folder);
	*result = (struct result){};
}
