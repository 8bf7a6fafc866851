// SPDX-License-Identifier: GPL-2.0-only
#include "report/links.h"

void output__put_json(FILE *out, const json_t *json)
{
	char *text __free =
		json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(12) | JSON_ENSURE_ASCII);
	char *inert __free = NULL;

	if (!text)
		die(EXIT_BROKEN, "out of memory");
	/* A '#' can only be in a string, where an escape means the same. */
	inert = text__replace(text, "##", "#\\u0023");
	fprintf(out, "%s\n", inert);
}

static json_t *case_to_json(const struct results *results, const struct result *result)
{
	char *url __free = link__url(results, result, "");
	json_t *json = result__to_json(result);

	if (url)
		json_object_set_new(json, "evidence", json_string(url));
	if (results->runs)
		json_object_set_new(json, "run", json_integer((json_int_t)result->run));
	return json;
}

static void write_json(const struct results *results, FILE *out)
{
	json_t *cases = json_array(), *json;

	vec_for_each(result, &results->cases)
		json_array_append_new(cases, case_to_json(results, result));
	/* clang-format off */
	json = json_pack("{si sO sO* sb so* so* so sO*}",
			 "format", RESULTS_FORMAT,
			 "environment", results->environment,
			 "runs", results->runs,
			 "interrupted", results->interrupted,
			 "not_run", results->not_run ? json_integer((json_int_t)results->not_run) : NULL,
			 "missing_shards", json_text(results->missing_shards),
			 "cases", cases,
			 "known_bugs", results->known_bugs);
	/* clang-format on */
	output__put_json(out, json);
	json_decref(json);
}

const struct format json_format = {
	.name = "json",
	.summary = "the results as JSON",
	.signature = "^[{][ \n]*\"format\": ?[0-9]+,[ \n]*\"(environment|valid|interrupted)\":",
	.write = write_json,
};
REGISTER(format, json_format);
