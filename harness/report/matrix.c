// SPDX-License-Identifier: GPL-2.0-only
#include "report/matrix.h"

#include "report/render.h"

static bool architectures_differ(const json_t *runs)
{
	const char *first = environment__text(json_array_get(runs, 0), "architecture");
	json_t *run;
	size_t i;

	json_array_foreach(runs, i, run) {
		if (!streq(first, environment__text(run, "architecture")))
			return true;
	}
	return false;
}

static void describe_run(struct matrix_run *run, json_t *environment, bool with_architecture)
{
	const char *guest = environment__text(environment, "guest");
	const char *architecture = environment__text(environment, "architecture");

	run->results.environment = environment;
	run->label = environment__text(environment, "label");
	run->name = environment__subject(environment);
	run->recorder = environment__recorder(environment);
	run->kernel = *guest ? xasprintf("%.*s, guest", (int)strcspn(guest, ","), guest) :
			       environment__kernel(environment);
	if (with_architecture) {
		text__append(&run->name, ", %s", architecture);
		text__append(&run->kernel, ", %s", architecture);
	}
}

static int by_version(const void *a, const void *b)
{
	const struct matrix_run *one = a, *other = b;
	int order = strverscmp(one->recorder, other->recorder);

	if (!order)
		order = strverscmp(one->kernel, other->kernel);
	if (order)
		return order;
	return one->number < other->number ? -1 : 1;
}

static int by_text(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* The nearest in its own cell, else in its column, else in its row, else the one before. */
static const struct matrix_run *choose_baseline(const struct matrix *matrix, size_t index)
{
	const struct matrix_run *run = &matrix->runs.at[index], *best = NULL;
	int best_likeness = 0;

	for (const struct matrix_run *other = matrix->runs.at; other < run; other++) {
		int likeness = 2 * streq(other->kernel, run->kernel) +
			       streq(other->recorder, run->recorder);

		if (likeness >= best_likeness) {
			best = other;
			best_likeness = likeness;
		}
	}
	return best;
}

void matrix__make(struct matrix *matrix, const struct results *results)
{
	bool with_architecture = architectures_differ(results->runs);
	json_t *environment;
	size_t i;

	*matrix = (struct matrix){};
	json_array_foreach(results->runs, i, environment) {
		struct matrix_run *run = vec_push(&matrix->runs);

		run->number = i;
		run->results.strict = results->strict;
		describe_run(run, environment, with_architecture);
	}
	if (!matrix->runs.len)
		return;
	vec_for_each(result, &results->cases)
		*vec_push(&matrix->runs.at[result->run].results.cases) = *result;
	vec_sort(&matrix->runs, by_version);
	vec_for_each(run, &matrix->runs) {
		strv__add_once(&matrix->rows, run->recorder);
		strv__add_once(&matrix->columns, run->kernel);
		run->baseline = choose_baseline(matrix, (size_t)(run - matrix->runs.at));
		if (run->baseline)
			comparison__make(&run->changes, &run->baseline->results, &run->results);
	}
	vec_sort(&matrix->columns, by_text);
}

void matrix__free(struct matrix *matrix)
{
	vec_for_each(run, &matrix->runs) {
		free(run->recorder);
		free(run->kernel);
		free(run->name);
		free(run->results.cases.at);
		comparison__free(&run->changes);
	}
	free(matrix->runs.at);
	strv__free(&matrix->rows);
	strv__free(&matrix->columns);
}

bool matrix_run__is_at(const struct matrix_run *run, const char *row, const char *column)
{
	return streq(run->recorder, row) && streq(run->kernel, column);
}

char *matrix_run__changes(const struct matrix_run *run)
{
	static const char *const words[CHANGES] = { [BROKE] = "broke",
						    [FIXED] = "fixed",
						    [KNOWN] = "with other known bugs",
						    [UNTESTED] = "no longer tested" };
	char *text = NULL;

	for (size_t i = 0; i < CHANGES; i++) {
		if (words[i] && run->changes.cases[i])
			text__append(&text, "%s%zu %s", text ? ", " : "", run->changes.cases[i],
				     words[i]);
	}
	return text ? text :
		      xstrdup(run->changes.judged_in_both ? "no change" : "no case in common");
}
