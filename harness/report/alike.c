// SPDX-License-Identifier: GPL-2.0-only
#include "report/alike.h"

#include <ctype.h>

#define MOST_SHARED 6

/* Within one kind of finding, these tell one defect from another. */
static const struct fact *const telling[] = { FACT_SIGNAL, FACT_AWAITED, FACT_READER,
					      FACT_OPTION, FACT_OF,	 FACT_LACKS };

static char *without_numbers(const char *text)
{
	char *plain = xstrdup(text), *to = plain;

	for (const char *at = text; *at; at++) {
		if (!isdigit((u8)*at))
			*to++ = *at;
		else if (!isdigit((u8)at[1]))
			*to++ = 'N';
	}
	*to = '\0';
	return plain;
}

static char *symptom(const struct results *results, const struct result *result)
{
	const struct finding *finding = result__chief_finding(result);
	char *text;

	if (!results__is_bad(results, result))
		return NULL;
	if (!finding || result__verdict(result) == VERDICT_BROKEN) {
		char *reason __free = without_numbers(result__reason(result) ?: "");

		return xasprintf("%s%s%s", verdict__name(result__verdict(result)),
				 *reason ? ": " : "", reason);
	}
	if (finding->known_bug)
		return xasprintf("known bug %s", finding->known_bug);
	text = xstrdup(finding->kind);
	for (size_t i = 0; i < ARRAY_SIZE(telling); i++) {
		const struct fact_value *fact = facts__find(&finding->facts, telling[i]);

		if (fact)
			text__append(&text, ", %s = %s", fact->name, fact->text);
	}
	return text;
}

/* Findings come before the harness's own troubles. */
static int by_urgency(const void *a, const void *b)
{
	const struct group *one = a, *other = b;
	const struct result *first = one->members.at[0], *second = other->members.at[0];

	if (result__verdict(first) != result__verdict(second))
		return result__verdict(first) < result__verdict(second) ? -1 : 1;
	if (one->members.len != other->members.len)
		return one->members.len > other->members.len ? -1 : 1;
	return first < second ? -1 : 1;
}

group_list results__alike(const struct results *results)
{
	group_list groups = results__group(results, symptom);

	vec_sort(&groups, by_urgency);
	return groups;
}

/* Counts differ from run to run, and the texts of options and faults are there as lists too. */
static void add_fact(struct strv *traits, const struct fact_value *fact)
{
	struct strv words __strv = {};
	enum fact_type type = fact->fact ? fact->type : TYPE_NUMBER;

	if (type == TYPE_NUMBER || fact->fact == FACT_ARGUMENTS || fact->fact == FACT_FAULTS ||
	    fact->fact == FACT_LAST_WORDS || !*fact->text ||
	    (type == TYPE_FLAG && !streq(fact->text, "yes")))
		return;
	if (type == TYPE_LIST)
		strv__split(&words, fact->text);
	else
		strv__add(&words, fact->text);
	strv_for_each(word, &words)
		strv__addf(traits, "%s = %s", fact->name, word);
}

static void list_traits(const struct results *results, const struct result *result,
			struct strv *traits)
{
	const char *label = environment__text(json_array_get(results->runs, result->run), "label");

	vec_for_each(fact, &result->facts)
		add_fact(traits, fact);
	if (result->reported_lost)
		strv__add(traits, "loss was reported");
	if (*label)
		strv__addf(traits, "label = %s", label);
	for (const char *end = result->name; (end = strchr(end, '/')); end++)
		strv__addf(traits, "case = %.*s/*", (int)(end - result->name), result->name);
}

struct trait {
	const char *text;
	size_t order, in_group, in_all;
};

typedef VEC(struct trait) trait_list;

static void count_traits(trait_list *traits, const struct results *results,
			 const struct result *result, bool in_group)
{
	struct strv own __strv = {};

	list_traits(results, result, &own);
	vec_for_each(trait, traits)
		*(in_group ? &trait->in_group : &trait->in_all) += strv__has(&own, trait->text);
}

static int by_rarity(const void *a, const void *b)
{
	const struct trait *one = a, *other = b;

	if (one->in_all != other->in_all)
		return one->in_all < other->in_all ? -1 : 1;
	return one->order < other->order ? -1 : 1;
}

void alike__shared(const struct results *results, const struct group *group, struct strv *lines)
{
	struct strv first __strv = {};
	trait_list traits = {};
	size_t ran = 0, told = 0;

	if (group->members.len < 2)
		return;
	list_traits(results, group->members.at[0], &first);
	for (size_t i = 0; i < first.len; i++)
		*vec_push(&traits) = (struct trait){ first.at[i], i };
	vec_for_each(member, &group->members)
		count_traits(&traits, results, *member, true);
	vec_for_each(result, &results->cases) {
		if (result__verdict(result) == VERDICT_SKIP)
			continue;
		count_traits(&traits, results, result, false);
		ran++;
	}
	vec_sort(&traits, by_rarity);
	vec_for_each(trait, &traits) {
		size_t others = ran - group->members.len;

		if (trait->in_group == group->members.len && others &&
		    2 * (trait->in_all - trait->in_group) <= others && told++ < MOST_SHARED)
			strv__addf(lines, "%s (%zu of the %zu cases with it)", trait->text,
				   trait->in_group, trait->in_all);
	}
	free(traits.at);
}

char *alike__blame(const struct group *group)
{
	static const char *const parties[] = { "recorder", "kernel", "undecided" };
	char *text = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(parties); i++) {
		size_t count = 0;

		vec_for_each(member, &group->members) {
			const struct finding *finding = result__chief_finding(*member);

			count += finding && streq(finding->blame, parties[i]);
		}
		if (count)
			text__append(&text, "%s%s in %zu", text ? ", " : "", parties[i], count);
	}
	return text;
}
