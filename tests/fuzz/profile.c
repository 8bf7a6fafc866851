// SPDX-License-Identifier: GPL-2.0-only
/* A libFuzzer target for recorder profiles. */
#include "tools/described/description.h"

#include "input.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct profile profile = {};
	char *error __free = NULL;

	if (!profile__load(&profile, as_file(data, size), &error) && profile.ready) {
		char *regex __free = pattern__to_regex(profile.ready);

		free(text__grep("a line", regex));
	}
	free(profile.patterns.at);
	strv__free(&profile.carriers);
	strv__free(&profile.can);
	strv__free(&profile.faults);
	strv__free(&profile.needs);
	return 0;
}
