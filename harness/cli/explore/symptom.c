// SPDX-License-Identifier: GPL-2.0-only
/* A symptom is a finding without its particulars: what two failures of one cause share. */
#include "cli/explore/search.h"

#include <ctype.h>

/* Counts, offsets, ids and paths differ from run to run. */
static void append_words(char **symptom, const char *text)
{
	while (*text) {
		size_t length = strcspn(text, " ");
		bool varies = false;

		for (size_t i = 0; i < length; i++)
			varies |= isdigit((u8)text[i]) || text[i] == '/';
		if (!varies)
			text__append(symptom, " %.*s", (int)length, text);
		text += length + (text[length] == ' ');
	}
}

static void add_finding(struct strv *symptoms, const struct finding *finding)
{
	char *symptom __free = xstrdup(finding->kind);

	vec_for_each(fact, &finding->facts) {
		char *pair __free = xasprintf("%s=%s", fact->name, fact->text);

		/*
		 * Flags tell of the circumstances, which shrinking is there to change. What a hung
		 * recorder left undone is only what it happened to be asked next.
		 */
		if (fact->type == TYPE_TEXT && fact->fact != FACT_AWAITED)
			append_words(&symptom, pair);
	}
	strv__add_once(symptoms, symptom);
}

/* A wrong count of loss is too small beside one figure, and makes another look too large. */
static bool is_miscount(const char *symptom)
{
	return streq(symptom, "silent-loss") || streq(symptom, "phantom-loss");
}

bool symptoms__cover(const struct strv *symptoms, const char *symptom)
{
	strv_for_each(each, symptoms) {
		if (streq(each, symptom) || (is_miscount(each) && is_miscount(symptom)))
			return true;
	}
	return false;
}

void symptoms__of(const struct result *result, bool strict, struct strv *symptoms)
{
	if (result__verdict(result) == VERDICT_BROKEN) {
		char *symptom __free = xstrdup("broken");

		append_words(&symptom, result__reason(result) ?: "");
		strv__add_once(symptoms, symptom);
	}
	if (result__verdict(result) != VERDICT_FAIL && result__verdict(result) != VERDICT_XFAIL)
		return;
	vec_for_each(finding, &result->findings) {
		if (strict || !finding->known_bug)
			add_finding(symptoms, finding);
	}
}
