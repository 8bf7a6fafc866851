// SPDX-License-Identifier: GPL-2.0-only
/* The findings about what one reader shows. */
#include "oracles/profile/profile.h"

FACT(OBJECT, "object", TEXT, "the one in which all that is wrong lies");
FACT(SAMPLES, "samples", NUMBER, "or totals, that are wrong");

struct finding *viewing__report(const struct viewing *viewing, const struct violations *violations,
				const struct kind *kind, const char *wrong, const char *what)
{
	char *whole __free = xasprintf(
		"%s %s", viewing->reader ? viewing->reader->program : "the recording", what);
	struct finding *finding = violations__report(violations, viewing->result, kind, whole);

	if (!finding)
		return NULL;
	facts__text(&finding->facts, FACT_READER, viewing->reader ? viewing->reader->name : "ours");
	facts__text(&finding->facts, FACT_WRONG, wrong);
	if (viewing->reader)
		facts__flag(&finding->facts, FACT_PIPE,
			    viewing->judge->summaries[viewing->reader->source].pipe);
	facts__number(&finding->facts, FACT_SAMPLES, violations->count);
	return finding;
}
