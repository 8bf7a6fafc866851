// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target: results that are accepted can be written in every format. */
#include "report/load.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static FILE *null;
	struct results results = {};

	null = null ? null : fopen("/dev/null", "we");
	if (!results__parse(&results, "input", (const char *)data, size)) {
		for_each_registered(format, format)
			format->write(&results, null);
	}
	results__free(&results);
	return 0;
}
