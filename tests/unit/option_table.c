// SPDX-License-Identifier: GPL-2.0-only
/* A new option of perf record is noticed. $PERF names the perf; by default it is the one on PATH.
 */
#include "base/file.h"
#include "tools/perf/options.h"

#include "unit.h"

TEST(our_table_has_every_option_of_perf_record)
{
	char *path __free = file__which(getenv("PERF") ? getenv("PERF") : "perf");
	const struct strv *listed =
		path ? perf_tool__options(perf_tool__probe(path, false), "record") : NULL;
	struct strv ours __strv = {};

	if (!listed || !listed->len)
		SKIP(return, "there is no perf that lists its options");
	for (const struct option_spec *spec = option_specs__of("record"); spec->name; spec++)
		strv__add(&ours, spec->name);
	strv_for_each(name, listed) {
		EXPECT_TRUE(strv__has(&ours, name))
		TH_LOG("add --%s to tools/perf/option_tables.c, and what it promises to oracles/options/asked.c",
		       name);
	}
}

TEST_HARNESS_MAIN
