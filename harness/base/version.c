// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>

#include "base/version.h"

int version__parse(const char *text, unsigned long numbers[3])
{
	int count = 0;

	memset(numbers, 0, 3 * sizeof(*numbers));
	while (text && count < 3 && isdigit((u8)*text)) {
		char *end;

		numbers[count++] = strtoul(text, &end, 10);
		text = *end == '.' ? end + 1 : NULL;
	}
	return count;
}

bool version__at_least(const char *text, const char *series)
{
	unsigned long ours[3], least[3];

	version__parse(series, least);
	return version__parse(text, ours) >= 2 &&
	       (ours[0] != least[0] ? ours[0] > least[0] : ours[1] >= least[1]);
}

bool version__is_upstream(const char *text)
{
	return text && *text && !text[strspn(text, "0123456789.")];
}
