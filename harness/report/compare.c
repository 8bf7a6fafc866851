// SPDX-License-Identifier: GPL-2.0-only
#include "report/compare.h"

#include "report/render.h"

const char *const change_titles[CHANGES] = {
	[BROKE] = "Broke",
	[FIXED] = "Fixed",
	[KNOWN] = "Known races that showed in only one run, as a race may",
	[STILL] = "Failing in both",
	[UNTESTED] = "No longer tested",
};

/* One kind of finding, excused or not, and in how many runs it showed. */
struct trouble {
	const char *kind, *message;
	const char *known_bug, *bug_name; /* in full, and by its name alone */
	bool is_race;
	size_t runs;
	const struct result *last;
};

/* One case on one side, over all its runs. */
struct side {
	size_t runs, counts[VERDICTS];
	const char *reason; /* why a run was not judged */
	VEC(struct trouble) troubles;
};

static bool is_judged(const struct side *side)
{
	return side->runs > side->counts[VERDICT_SKIP] + side->counts[VERDICT_BROKEN];
}

/* One that this bug excuses; or with no bug, one that none does. */
static struct trouble *find_trouble(const struct side *side, const char *kind, const char *bug)
{
	vec_for_each(trouble, &side->troubles) {
		if (streq(trouble->kind, kind) &&
		    (bug ? streq(trouble->bug_name, bug) : !trouble->bug_name))
			return trouble;
	}
	return NULL;
}

static bool shows_bug(const struct side *side, const char *bug)
{
	vec_for_each(trouble, &side->troubles) {
		if (bug && streq(trouble->bug_name, bug))
			return true;
	}
	return false;
}

static bool shows_kind(const struct side *side, const char *kind)
{
	vec_for_each(trouble, &side->troubles) {
		if (streq(trouble->kind, kind))
			return true;
	}
	return false;
}

static void add_trouble(struct side *side, const struct result *result, struct trouble seen)
{
	struct trouble *trouble = find_trouble(side, seen.kind, seen.bug_name);

	if (!trouble) {
		trouble = vec_push(&side->troubles);
		*trouble = seen;
	}
	trouble->runs += trouble->last != result;
	trouble->last = result;
}

static struct side survey(const struct group *group)
{
	struct side side = { .runs = group ? group->members.len : 0 };

	for (size_t i = 0; i < side.runs; i++) {
		const struct result *result = group->members.at[i];
		const char *reason = result__reason(result) ?: "no reason was given";

		side.counts[result__verdict(result)]++;
		if (result__verdict(result) == VERDICT_SKIP ||
		    result__verdict(result) == VERDICT_BROKEN) {
			side.reason = reason;
			continue;
		}
		vec_for_each(finding, &result->findings)

			add_trouble(&side, result,
				    (struct trouble){ finding->kind, finding->message,
						      text__adopt(finding__bug(finding)),
						      finding->known_bug, finding->is_race });
		if (result__verdict(result) == VERDICT_FAIL && !result->findings.len)
			add_trouble(&side, result, (struct trouble){ "failure", reason });
	}
	return side;
}

static void add_line(struct comparison *all, enum change change, const char *name,
		     const struct side *side, const struct trouble *trouble, const char *remark)
{
	char *line __free = xasprintf("%s: %s", name, trouble->kind);

	if (trouble->known_bug)
		text__append(&line, " (known bug %s)", trouble->known_bug);
	if (side->runs > 1)
		text__append(&line, " in %zu of %zu runs", trouble->runs, side->runs);
	strv__addf(&all->lines[change], "%s%s%s%s", line, remark, change == BROKE ? ": " : "",
		   change == BROKE ? trouble->message : "");
}

/* Only a race is put down to chance, and not where the other side's xpass says that it always
 * shows. */
static bool is_decisive(const struct comparison *all, const struct trouble *trouble,
			const struct side *other)
{
	return !trouble->is_race || all->strict || other->counts[VERDICT_XPASS];
}

static void compare_sides(struct comparison *all, const char *name, const struct side *before,
			  const struct side *after)
{
	vec_for_each(trouble, &after->troubles) {
		bool failed = find_trouble(before, trouble->kind, NULL);

		if (failed && !trouble->known_bug)
			add_line(all, STILL, name, after, trouble, "");
		else if (trouble->known_bug && (failed || shows_bug(before, trouble->bug_name) ||
						(!is_judged(before) && !all->strict)))
			continue;
		else if (is_decisive(all, trouble, before))
			add_line(all, BROKE, name, after, trouble,
				 is_judged(before) ? "" : ", not tested before");
		else
			add_line(all, KNOWN, name, after, trouble, ", only after");
	}
	vec_for_each(trouble, &before->troubles) {
		/* A new failure, a crash say, may only be hiding the old one. */
		if (!is_judged(after) || after->counts[VERDICT_FAIL] ||
		    (trouble->known_bug ? shows_bug(after, trouble->bug_name) :
					  shows_kind(after, trouble->kind)))
			continue;
		if (is_decisive(all, trouble, after))
			add_line(all, FIXED, name, before, trouble, "");
		else
			add_line(all, KNOWN, name, before, trouble, ", only before");
	}
	if (is_judged(before) && !is_judged(after))
		strv__addf(&all->lines[UNTESTED], "%s: %s", name,
			   after->reason ?: "it was not run");
}

static void compare_case(struct comparison *all, const struct group *old, const struct group *new)
{
	struct side before = survey(old), after = survey(new);
	size_t told[CHANGES];

	for (size_t i = 0; i < CHANGES; i++)
		told[i] = all->lines[i].len;
	compare_sides(all, old ? old->key : new->key, &before, &after);
	for (size_t i = 0; i < CHANGES; i++)
		all->cases[i] += all->lines[i].len > told[i];
	all->judged_in_both += is_judged(&before) && is_judged(&after);
	all->newly_broken |= after.counts[VERDICT_BROKEN] && !before.counts[VERDICT_BROKEN];
	free(before.troubles.at);
	free(after.troubles.at);
}

static int by_key(const void *a, const void *b)
{
	return strcmp(((const struct group *)a)->key, ((const struct group *)b)->key);
}

static group_list sorted_by_name(const struct results *results)
{
	group_list groups = results__group(results, key__name);

	vec_sort(&groups, by_key);
	return groups;
}

static void compare_all(struct comparison *all, group_list old, group_list new)
{
	size_t j = 0;

	vec_for_each(before, &old) {
		for (; j < new.len &&by_key(&new.at[j], before) < 0; j++)
			compare_case(all, NULL, &new.at[j]);
		compare_case(all, before,
			     j < new.len && !by_key(&new.at[j], before) ? &new.at[j++] : NULL);
	}
	for (; j < new.len; j++)
		compare_case(all, NULL, &new.at[j]);
	groups__free(&old);
	groups__free(&new);
}

static void introduce(const char *label, const struct results *results, FILE *out)
{
	char *subject __free = environment__subject(results->environment);
	char *summary __free = results__summary(results);

	fprintf(out, "%-7s %s: %s\n", label, subject, summary);
}

void comparison__make(struct comparison *all, const struct results *before,
		      const struct results *after)
{
	*all = (struct comparison){ .strict = after->strict };
	compare_all(all, sorted_by_name(before), sorted_by_name(after));
}

void comparison__free(struct comparison *all)
{
	for (size_t i = 0; i < CHANGES; i++)
		strv__free(&all->lines[i]);
}

static bool have_same_shards(const struct results *before, const struct results *after)
{
	return before->missing_shards ? streq(before->missing_shards, after->missing_shards) :
					!after->missing_shards;
}

int results__compare(const struct results *before, const struct results *after, FILE *out)
{
	struct comparison all __comparison;

	comparison__make(&all, before, after);
	introduce("Before:", before, out);
	introduce("After:", after, out);
	for (size_t i = 0; i < CHANGES; i++) {
		if (all.lines[i].len)
			fprintf(out, "\n%s:\n", change_titles[i]);
		strv_for_each(line, &all.lines[i])
			fprintf(out, "  %s\n", line);
	}
	fprintf(out, "\n%zu broke, %zu fixed; %zu judged in both runs\n", all.cases[BROKE],
		all.cases[FIXED], all.judged_in_both);
	if (all.cases[BROKE])
		return EXIT_FINDING;
	if (all.newly_broken || before->interrupted || after->interrupted ||
	    !have_same_shards(before, after))
		return EXIT_BROKEN;
	if (!all.judged_in_both || results__leave_a_tool_unjudged(before) ||
	    results__leave_a_tool_unjudged(after))
		return EXIT_SKIPPED;
	return EXIT_OK;
}
