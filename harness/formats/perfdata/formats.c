// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/formats.h"

#include "base/text.h"
#include "formats/perfdata/bytes.h"
#include "formats/perfdata/limits.h"

#define MAGIC "\027\010\104tracing"

static int add_format(struct formats *formats, const char *system, const char *stored, size_t size)
{
	const char *print = memmem(stored, size, "\nprint fmt:", strlen("\nprint fmt:"));
	char *text, *name __free = NULL, event[256], digits[10];
	struct format *format;

	if (formats->list.len == MAX_FORMATS)
		return fail(-E2BIG, "more tracepoint formats than the limit of %d", MAX_FORMATS);
	text = xasprintf("%.*s", (int)(print ? (size_t)(print - stored) : size), stored);
	if (sscanf(text, "name: %255[^\n] ID: %9[0-9]", event, digits) != 2) {
		free(text);
		return fail(-EBADMSG, "a tracepoint's format does not start with its name and id");
	}
	name = xasprintf("%.255s:%s", system, event);
	format = vec_push(&formats->list);
	format->id = strtoull(digits, NULL, 10);
	format->name = text__printable(name);
	format->text = text;
	return 0;
}

static int add_system(struct formats *formats, const char *system, struct cursor *cursor)
{
	for (u32 left = cursor__u32(cursor); left; left--) {
		u64 size = cursor__u64(cursor);
		const u8 *text = cursor__take(cursor, size, 1);
		int err;

		if (cursor->overrun)
			break;
		err = add_format(formats, system, (const char *)text, size);
		if (err)
			return err;
	}
	return 0;
}

/* The layout of ftrace's own ring, of which a sample holds nothing. */
static bool skip_ring_header(struct cursor *cursor, const char *label)
{
	bool found = streq(cursor__string(cursor), label);

	cursor__take(cursor, cursor__u64(cursor), 1);
	return found;
}

static bool read_preamble(struct formats *formats, struct cursor *cursor)
{
	const u8 *magic = cursor__take(cursor, strlen(MAGIC), 1), *machine;

	cursor__string(cursor); /* the version */
	machine = cursor__take(cursor, 2, 1);
	if (!magic || !machine || memcmp(magic, MAGIC, strlen(MAGIC)))
		return false;
	formats->swapped = cursor->swapped = !!machine[0] != HOST_IS_BIG_ENDIAN;
	formats->long_size = machine[1];
	cursor__u32(cursor); /* the size of a page */
	return skip_ring_header(cursor, "header_page") && skip_ring_header(cursor, "header_event");
}

static int compare_ids(const void *a, const void *b)
{
	const struct format *left = a, *right = b;

	return (left->id > right->id) - (left->id < right->id);
}

int formats__load(struct formats *formats, const u8 *data, size_t size)
{
	struct cursor cursor = { .left = { data, data + size } };
	int err;

	if (!read_preamble(formats, &cursor))
		return fail(-EBADMSG, "the tracing data has a malformed header");
	err = add_system(formats, "ftrace", &cursor);
	for (u32 left = cursor__u32(&cursor); left && !err && !cursor.overrun; left--)
		err = add_system(formats, cursor__string(&cursor), &cursor);
	if (err)
		return err;
	cursor__take(&cursor, cursor__u32(&cursor), 1); /* kernel symbols */
	cursor__take(&cursor, cursor__u32(&cursor), 1); /* printk formats */
	if (cursor.overrun)
		return fail(-EBADMSG, "the tracing data describes more than its %zu bytes hold",
			    size);
	vec_sort(&formats->list, compare_ids);
	formats->loaded = true;
	return 0;
}

const struct format *formats__find(const struct formats *formats,
				   const struct perf_event_attr *attr)
{
	const struct format key = { .id = attr->config };

	if (!formats->loaded || !formats->list.len || attr->type != PERF_TYPE_TRACEPOINT)
		return NULL;
	return bsearch(&key, formats->list.at, formats->list.len, sizeof(key), compare_ids);
}

void formats__free(struct formats *formats)
{
	vec_for_each(format, &formats->list) {
		free(format->name);
		free(format->text);
	}
	free(formats->list.at);
}
