// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/facts.h"

#define DEFINE_FACT(...) FACT(__VA_ARGS__);
FOR_EACH_SHARED_FACT(DEFINE_FACT)

static struct fact_value *add(struct facts *facts, const struct fact *fact, u64 number,
			      const char *text)
{
	struct fact_value *value = vec_push(facts);

	*value = (struct fact_value){ fact, fact ? fact->name : "", fact ? fact->type : TYPE_TEXT,
				      number, text__printable(text) };
	return value;
}

static void add_checked(struct facts *facts, const struct fact *fact, enum fact_type type,
			u64 number, const char *text)
{
	if (fact->type != type)
		die(EXIT_BROKEN, "the fact %s cannot be '%s'", fact->name, text);
	add(facts, fact, number, text);
}

void facts__flag(struct facts *facts, const struct fact *fact, bool value)
{
	add_checked(facts, fact, TYPE_FLAG, value, value ? "yes" : "no");
}

void facts__number(struct facts *facts, const struct fact *fact, u64 value)
{
	char *text __free = xasprintf("%lu", value);

	add_checked(facts, fact, TYPE_NUMBER, value, text);
}

void facts__text(struct facts *facts, const struct fact *fact, const char *value)
{
	if (value)
		add_checked(facts, fact, TYPE_TEXT, 0, value);
}

void facts__revise(struct facts *facts, const struct fact *fact, const char *text)
{
	vec_for_each(value, facts) {
		if (value->fact != fact)
			continue;
		free(value->text);
		value->text = text__printable(text);
	}
}

void facts__list(struct facts *facts, const struct fact *fact, const struct strv *words)
{
	char *text __free = strv__join(words, " ");

	add_checked(facts, fact, TYPE_LIST, 0, text);
}

const struct fact *fact__named(const char *name)
{
	return registered__find(fact, name);
}

const struct fact_value *facts__find(const struct facts *facts, const struct fact *fact)
{
	vec_for_each(value, facts) {
		if (value->fact == fact)
			return value;
	}
	return NULL;
}

u64 facts__get_number(const struct facts *facts, const struct fact *fact)
{
	return facts__find(facts, fact) ? facts__find(facts, fact)->number : 0;
}

const char *facts__get_text(const struct facts *facts, const struct fact *fact)
{
	return facts__find(facts, fact) ? facts__find(facts, fact)->text : NULL;
}

char *facts__describe(const struct facts *facts)
{
	struct strv pairs __strv = {};

	vec_for_each(value, facts)
		strv__addf(&pairs, "%s=%s", value->name, value->text);
	return strv__join(&pairs, ", ");
}

json_t *facts__to_json(const struct facts *facts)
{
	json_t *json = facts->len ? json_object() : NULL;

	vec_for_each(value, facts)
		json_object_set_new(json, value->name, json_string(value->text));
	return json;
}

void facts__from_json(struct facts *facts, json_t *json)
{
	const char *key;
	json_t *item;

	json_object_foreach(json, key, item) {
		const char *text = json_string_value(item);
		char *name __free = text__printable(key);

		if (text)
			add(facts, fact__named(key), streq(text, "yes") + strtoul(text, NULL, 10),
			    text)
				->name = text__keep(name);
	}
}

void facts__free(struct facts *facts)
{
	vec_for_each(value, facts)
		free(value->text);
	free(facts->at);
	*facts = (struct facts){};
}
