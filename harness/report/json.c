// SPDX-License-Identifier: GPL-2.0-only
#include "report/report.h"

static void write_json(const struct results *results, FILE *out)
{
	json_t *cases = json_array(), *json;

	vec_for_each(result, &results->cases)
		json_array_append_new(cases, result__to_json(result));
	json = json_pack("{si sO sb so}", "format", RESULTS_FORMAT, "environment",
			 results->environment, "interrupted", results->interrupted, "cases", cases);
	json_dumpf(json, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
	fputc('\n', out);
	json_decref(json);
}

static const struct format json = { "json", "the results as JSON", write_json };
REGISTER(format, json);
