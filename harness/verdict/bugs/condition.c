// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <fnmatch.h>

#include "evidence/lift.h"
#include "run/plan/plan.h"
#include "verdict/bugs/condition.h"

static int find_fact(const char *word, const struct fact **fact)
{
	struct strv names __strv = {};
	char *name __free = xstrdup(word);

	text__trim(name);
	text__lower(name, "_");
	*fact = fact__named(name);
	registered__names(fact, &names);
	return !*fact ? fail_unknown("fact", name, &names) : 0;
}

/* All the values that a fact can have, where those can be listed. */
static void list_range(const struct fact *fact, struct strv *values)
{
	strv__split(values, fact->type == TYPE_FLAG ? "yes no" : fact->range);
	if (fact == FACT_WORKLOAD)
		registered__names(workload, values);
	if (fact == FACT_CARRIER)
		registered__names(carrier, values);
	if (fact == FACT_FAULT)
		registered__names(fault, values);
	for_each_registered(adapter, each) {
		if (fact == FACT_TOOL)
			strv__add(values, each->name);
		if (fact == FACT_USES && each->list_options)
			each->list_options(values);
	}
}

static bool matches_any(const char *glob, const struct strv *values)
{
	strv_for_each(value, values) {
		if (!fnmatch(glob, value, FNM_CASEFOLD))
			return true;
	}
	return false;
}

static int check_glob(const struct fact *fact, const char *glob)
{
	char *what __free = xasprintf("value of %s", fact->name);
	struct strv values __strv = {};

	if (fact->type == TYPE_NUMBER)
		return *glob && !glob[strspn(glob, "0123456789*?[]!^-")] ?
			       0 :
			       fail(-EINVAL, "%s is a number, not '%s'", fact->name, glob);
	list_range(fact, &values);
	/* A description names its tool as it likes, so only what looks like a slip is refused. */
	if (!values.len || matches_any(glob, &values) ||
	    (fact == FACT_TOOL && !text__nearest(glob, &values)))
		return 0;
	return fail_unknown(what, glob, &values);
}

static int read_globs(struct condition *condition, char *globs)
{
	int err = 0;

	while (globs && !err) {
		char *glob = strsep(&globs, "|");
		size_t len;

		text__trim(glob);
		len = strlen(glob);
		if (len >= 2 && strchr("'\"", glob[0]) && glob[len - 1] == glob[0]) {
			glob[len - 1] = '\0';
			glob++;
		}
		strv__add(&condition->globs, glob);
		err = check_glob(condition->fact, condition->globs.at[condition->globs.len - 1]);
	}
	return err;
}

static int read_product(struct product *product, char *text)
{
	int err = 0;

	product->factor = 1;
	while (text && !err) {
		char *word = strsep(&text, "*");
		const struct fact *fact;
		u64 number;

		text__trim(word);
		if (text__to_u64(word, &number)) {
			if (__builtin_mul_overflow(product->factor, number, &product->factor))
				err = fail(-EINVAL, "the product is too large");
		} else if (!(err = find_fact(word, &fact))) {
			*vec_push(&product->facts) = fact;
			if (fact->type != TYPE_NUMBER)
				err = fail(-EINVAL, "%s is no number, and so cannot be compared",
					   word);
		}
	}
	return err;
}

int conditions__add(condition_list *conditions, const char *text)
{
	char *left __free = xstrdup(lift__condition(text)), *sign = left + strcspn(left, "=!<>"),
		   *right = sign + strspn(sign, "=!<>");
	struct condition *condition = vec_push(conditions);
	char first = *sign;
	bool or_equal = right - sign == 2 && sign[1] == '=';

	condition->text = xstrdup(text);
	/* A glob can begin with any character. */
	if (first == '=' || first == '!')
		right = sign + 1 + (sign[1] == '=');
	if (!first || (first == '!' && sign[1] != '=') ||
	    (strchr("<>", first) && right - sign != 1 + or_equal))
		return fail(
			-EINVAL,
			"a condition is FACT = VALUE, FACT != VALUE, or a comparison such as FACT <= 2 * FACT; not '%s'",
			text);
	*sign = '\0';
	if (first == '=' || first == '!') {
		condition->relation = first == '=' ? MATCHES : DIFFERS;
		return find_fact(left, &condition->fact) ?: read_globs(condition, right);
	}
	condition->relation = or_equal ? AT_MOST : BELOW;
	return read_product(&condition->lesser, first == '<' ? left : right) ?:
		       read_product(&condition->greater, first == '<' ? right : left);
}

void conditions__free(condition_list *conditions)
{
	vec_for_each(condition, conditions) {
		free(condition->text);
		strv__free(&condition->globs);
		free(condition->lesser.facts.at);
		free(condition->greater.facts.at);
	}
	free(conditions->at);
}

static const struct fact_value *look_up(const struct fact *fact, const struct finding *finding,
					const struct result *result)
{
	const struct fact_value *value = finding ? facts__find(&finding->facts, fact) : NULL;

	return value ? value : facts__find(&result->facts, fact);
}

/* False if one of its facts is absent. A product that overflows is as large as can be. */
static bool multiply(const struct product *product, const struct finding *finding,
		     const struct result *result, u64 *value)
{
	*value = product->factor;
	vec_for_each(fact, &product->facts) {
		const struct fact_value *factor = look_up(*fact, finding, result);

		if (!factor)
			return false;
		if (__builtin_mul_overflow(*value, factor->number, value))
			*value = UINT64_MAX;
	}
	return true;
}

bool condition__holds(const struct condition *condition, const struct finding *finding,
		      const struct result *result)
{
	const struct fact_value *value = look_up(condition->fact, finding, result);
	struct strv words __strv = {};
	bool matched = false;
	u64 lesser, greater;

	if (condition->relation == BELOW || condition->relation == AT_MOST)
		return multiply(&condition->lesser, finding, result, &lesser) &&
		       multiply(&condition->greater, finding, result, &greater) &&
		       (condition->relation == BELOW ? lesser < greater : lesser <= greater);
	if (condition->fact == FACT_MESSAGE && finding)
		strv__add(&words, finding->message);
	else if (value && value->type == TYPE_LIST)
		strv__split(&words, value->text);
	else if (value)
		strv__add(&words, value->text);
	strv_for_each(glob, &condition->globs)
		matched |= matches_any(glob, &words);
	return matched == (condition->relation == MATCHES);
}

bool condition__compares(const struct condition *condition, const struct fact *fact)
{
	bool found = false;

	vec_for_each(each, &condition->lesser.facts)
		found |= *each == fact;
	vec_for_each(each, &condition->greater.facts)
		found |= *each == fact;
	return found;
}

char *condition__explain(const struct condition *condition, const struct finding *finding,
			 const struct result *result)
{
	char *text = xasprintf("%s; here", condition->text);
	const char *joint = "";

	for_each_registered(fact, fact) {
		const struct fact_value *value = look_up(fact, finding, result);

		if (condition->globs.len ? fact != condition->fact :
					   !condition__compares(condition, fact))
			continue;
		text__append(&text, "%s %s is %s", joint, fact->name,
			     value ? value->text : "not known");
		joint = ",";
	}
	return text;
}
