// SPDX-License-Identifier: GPL-2.0-only
#include "cli/session/cases.h"

#include "base/embedded.h"
#include "run/plan/plan.h"

static struct entry vary(const struct entry *entry, const struct variant *variant,
			 const char *joint)
{
	struct entry varied = *entry;

	scenario__overlay(&varied.scenario, &variant->overlay);
	varied.scenario.name = text__keepf("%s%s%s", entry->scenario.name, joint, variant->label);
	return varied;
}

static void sweep(entry_list *entries, const struct entry *entry, size_t axis)
{
	const struct test_case *origin = entry->origin;

	if (axis < ARRAY_SIZE(origin->sweep) && origin->sweep[axis]) {
		for (const struct variant *variant = origin->sweep[axis]; variant->label;
		     variant++) {
			struct entry varied = vary(entry, variant, "/");

			sweep(entries, &varied, axis + 1);
		}
		return;
	}
	*vec_push(entries) = *entry;
}

/* Two that set the same option, or the same field, are alternatives and not a pair. */
static bool are_rivals(const struct variant *a, const struct variant *b)
{
	size_t family = strcspn(a->label, "-");

	return family == strcspn(b->label, "-") && !strncmp(a->label, b->label, family);
}

static void expand(entry_list *entries, const struct test_case *origin)
{
	const char *name = strstr(origin->file, "cases/") + strlen("cases/");
	struct entry entry = { origin->scenario, origin->is_soak ? SOAK : FULL, origin };

	entry.scenario.name = text__keepf("%.*s", (int)(strlen(name) - strlen(".c")), name);
	if (!origin->pairs)
		sweep(entries, &entry, 0);
	for (const struct variant *a = origin->pairs; a && a->label; a++) {
		for (const struct variant *b = a + 1; b->label; b++) {
			struct entry single = vary(&entry, a, "/"), pair = vary(&single, b, "+");

			if (!are_rivals(a, b))
				sweep(entries, &pair, 0);
		}
	}
}

static int compare_files(const void *a, const void *b)
{
	return strcmp((*(const struct test_case *const *)a)->file,
		      (*(const struct test_case *const *)b)->file);
}

static void mark_quick(entry_list *entries)
{
	char *text __free = xstrdup(embedded__text("cases/quick.txt")), *rest = text;

	for (const char *line; (line = strsep(&rest, "\n"));) {
		size_t len = *line == '#' ? 0 : strlen(line);

		vec_for_each(entry, entries) {
			const char *name = entry->scenario.name;

			if (len && !strncmp(name, line, len) && (!name[len] || name[len] == '/'))
				entry->level = QUICK;
		}
	}
}

static void expand_all(entry_list *entries)
{
	VEC(const struct test_case *) cases = {};

	for_each_registered(test_case, each)
		*vec_push(&cases) = each;
	vec_sort(&cases, compare_files);
	vec_for_each(each, &cases)
		expand(entries, *each);
	free(cases.at);
	mark_quick(entries);
}

/* A pair whose halves do not go together is no case. It takes a plan to tell, so ask this last. */
static bool is_case(const struct entry *entry)
{
	static const struct setup any_perf;

	return !entry->origin->pairs || !scenario__check(&entry->scenario, &any_perf);
}

static bool selects(const char *pattern, const struct entry *entry, enum level level)
{
	return entry->level <= level ? case_name__matches(pattern, entry->scenario.name) :
				       streq(pattern, entry->scenario.name);
}

static bool selects_any(const entry_list *all, const char *pattern, enum level level)
{
	vec_for_each(entry, all) {
		if (selects(pattern, entry, level) && is_case(entry))
			return true;
	}
	return false;
}

static int refuse_pattern(const entry_list *all, const char *pattern)
{
	struct strv names __strv = {};

	if (selects_any(all, pattern, SOAK))
		return fail(-EINVAL, "the cases that match '%s' are soaks; add --duration TIME",
			    pattern);
	vec_for_each(entry, all) {
		const char *name = entry->scenario.name;

		if (!is_case(entry))
			continue;
		for (const char *end = name; end; end = strchr(end + 1, '/'))
			strv__addf(&names, "%.*s", (int)(strchrnul(end + 1, '/') - name), name);
	}
	return fail_unknown("case", pattern, &names);
}

int cases__select(entry_list *entries, const struct strv *patterns, enum level level)
{
	enum level *levels __free = xcalloc(patterns->len, sizeof(*levels));
	entry_list all = {};
	int err = 0;

	expand_all(&all);
	for (size_t i = 0; !err && i < patterns->len; i++) {
		levels[i] = level;
		if (selects_any(&all, patterns->at[i], level))
			continue;
		levels[i] = MAX(level, FULL);
		if (!selects_any(&all, patterns->at[i], levels[i]))
			err = refuse_pattern(&all, patterns->at[i]);
	}
	vec_for_each(entry, &all) {
		bool wanted = !patterns->len && entry->level <= level;

		for (size_t i = 0; i < patterns->len; i++)
			wanted |= selects(patterns->at[i], entry, levels[i]);
		if (!err && wanted && is_case(entry))
			*vec_push(entries) = *entry;
	}
	free(all.at);
	return err;
}
