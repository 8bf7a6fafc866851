/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Evidence from lines of text: the line protocol, and a profile's patterns. Both
 * name the same fields. docs/recorders.md describes them.
 */
#ifndef RECORDER_LINES_H
#define RECORDER_LINES_H

#include "check/judge.h"

#define LINES_FORMAT 1

/* What a line can be. */
struct line_type {
	const char *name;
	enum record_kind kind;
	u32 needs; /* as line_type__needs() gives them, for any type but a sample */
};

/* A line's numbers, as they are being gathered. */
#define LINE_FIELDS 24
struct line_values {
	u32 present; /* a bit for each field */
	u64 of[LINE_FIELDS];
};

const struct line_type *line_type__find(const char *name, size_t len);
/* The index of a field, or -1. */
int line_field__find(const char *name, size_t len);
/* The fields that a line of that type must have, as bits. */
u32 line_type__needs(const struct line_type *type, enum carrier carrier);
/* NULL past the last. */
const char *line_field__name(int field);
/* Reads a number, in base 16 or else decimal unless it starts with 0x. Returns its end, or NULL. */
const char *line__number(const char *text, bool hex, u64 *value);
void line__feed(const struct line_type *type, const struct line_values *values,
		enum carrier carrier, u64 place, struct judge *judge);

/* What a reader met, apart from evidence. Zeroed, it can sum up a series of files. */
struct lines_summary {
	bool has_totals, has_clock;
	u64 unmatched; /* lines that no pattern took */
	char first_unmatched[120];
};

/* Feeds a file of the line protocol to the judge, as one source. */
void protocol__read(const char *path, const struct source *source, enum carrier carrier,
		    struct lines_summary *summary, struct judge *judge);

/* recorder/patterns.c */
struct pattern {
	const struct line_type *type; /* NULL for a line that is to be ignored */
	const char *text;
	u32 fields;
	int line; /* of the profile */
};

typedef VEC(struct pattern) pattern_list;

/* Fills in pattern->fields. NULL, or what is wrong with the text, for the caller to free. */
char *pattern__check(struct pattern *pattern);
/* An extended regular expression for the same lines, for the caller to free. */
char *pattern__to_regex(const char *text);
void patterns__read(const pattern_list *patterns, const char *path, const struct source *source,
		    enum carrier carrier, struct lines_summary *summary, struct judge *judge);

#endif
