// SPDX-License-Identifier: GPL-2.0-only
#include "tools/perf/event_list.h"

#define MODIFIERS "ukhIGHpPSDWebRX"
#define ENDS ",{}/: "

static const char *take(const char **at, size_t length)
{
	*at += length;
	return text__keepf("%.*s", (int)length, *at - length);
}

/* What follows a colon is modifiers, or else a tracepoint's name. */
static bool is_modifiers(const char *text)
{
	return strspn(text, MODIFIERS) == strcspn(text, ENDS);
}

static const char *take_modifiers(const char **at)
{
	*at += **at == ':';
	return take(at, strcspn(*at, ",{} "));
}

static void take_event(struct named_event *event, const char **at)
{
	size_t length = strcspn(*at, ENDS);

	if ((*at)[length] == ':' && !is_modifiers(*at + length + 1))
		length += 1 + strcspn(*at + length + 1, ENDS);
	event->name = take(at, length);
	event->terms = "";
	/* In a breakpoint, a slash is followed by its length alone. */
	if (**at == '/' && strchr(*at + 1, '/') && !starts_with(event->name, "mem:")) {
		++*at;
		event->terms = take(at, strcspn(*at, "/"));
		++*at;
	}
	event->modifiers = take_modifiers(at);
}

void event_list__parse(event_list *events, const char *argument)
{
	size_t leader = 0;
	bool in_group = false;

	for (const char *at = argument; *at;) {
		if (*at == '{') {
			leader = events->len;
			in_group = true;
			at++;
		} else if (*at == '}') {
			const char *modifiers = (at++, take_modifiers(&at));

			for (size_t i = leader; in_group && i < events->len; i++)
				events->at[i].modifiers =
					text__keepf("%s%s", events->at[i].modifiers, modifiers);
			in_group = false;
		} else if (*at == ',' || *at == ' ') {
			at++;
		} else {
			struct named_event event = { .is_member =
							     in_group && events->len > leader };

			take_event(&event, &at);
			*vec_push(events) = event;
		}
	}
}

const char *named_event__term(const struct named_event *event, const char *term)
{
	char *copy __free = xstrdup(event->terms), *rest = copy;
	const char *found = NULL;

	for (char *value; (value = strsep(&rest, ","));) {
		if (streq(strsep(&value, "="), term))
			found = text__keep(value ? value : "");
	}
	return found;
}

bool named_event__is_tracepoint(const struct named_event *event)
{
	return strchr(event->name, ':') && !strpbrk(event->name, "*?[") &&
	       !starts_with(event->name, "mem:") && !starts_with(event->name, "sdt_");
}
