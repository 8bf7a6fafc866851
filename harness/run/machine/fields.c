// SPDX-License-Identifier: GPL-2.0-only
#include <event-parse.h>

#include "run/machine/events.h"
#include "run/machine/fields.h"

int fields__find(struct fields *fields, const struct carrier *carrier)
{
	char *format __free = NULL;
	struct tep_event *event = NULL;

	*fields = (struct fields){ carrier };
	if (!carrier__is_tracepoint(carrier))
		return 0;
	format = tracefs__read(carrier->event, "format");
	if (!format || tep_parse_format(tep_alloc(), &event, format, strlen(format), "") || !event)
		return fail(-EINVAL, "the tracepoint's format cannot be read");
	errno = 0;
	for (size_t i = 0; i < carrier__fields(carrier); i++) {
		fields->at[i] = tep_find_field(event, carrier->fields[i].name);
		if (!fields->at[i])
			return fail(-EINVAL,
				    "this kernel's tracepoint lacks a field that stamps travel in");
	}
	return 0;
}

void fields__take_words(const struct fields *fields, const u8 *sample, u64 *words)
{
	if (!fields->at[0])
		memcpy(words, sample, sizeof(*words));
	for (size_t i = 0; i < ARRAY_SIZE(fields->at) && fields->at[i]; i++) {
		size_t count = fields->carrier->fields[i].words,
		       size = (size_t)fields->at[i]->size / count;
		const u8 *at = sample + sizeof(u32) + fields->at[i]->offset;

		for (; count--; at += size, words++) {
			u32 narrow;

			memcpy(size == sizeof(narrow) ? (void *)&narrow : words, at, size);
			*words = size == sizeof(narrow) ? narrow : *words;
		}
	}
}
