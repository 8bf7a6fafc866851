/* SPDX-License-Identifier: GPL-2.0-only */
/* What the formats for readers share: escaping, wording, and cases put in groups. */
#ifndef REPORT_RENDER_H
#define REPORT_RENDER_H

#include "report/report.h"

/* Any text, or NULL, so that it stays text in an element or a quoted attribute of XML or HTML. */
void xml__put(FILE *out, const char *text);
/* Writes before, the escaped text and after; or nothing, if the text is NULL. */
void xml__wrap(FILE *out, const char *before, const char *text, const char *after);

/* A value as a reader would write it, for the caller to free. */
char *json__display(const json_t *value);
/* "1,234,567", by value, so that one printf() can take several. */
struct figure {
	char text[28];
};

struct figure figure(u64 number);

/* A text of an environment, or "". */
const char *environment__text(const json_t *environment, const char *key);
/* "perf 6.12.9" and "Linux 6.1.0", each for the caller to free. */
char *environment__recorder(const json_t *environment);
char *environment__kernel(const json_t *environment);
/* The distribution, the architecture, our version and the date, likewise. */
char *environment__setting(const json_t *environment);

/* The finding that matters most: the first that no known bug excuses. NULL if there is none. */
const struct finding *result__chief_finding(const struct result *result);

/* The events that are gone with no count, if a known bug excuses that. */
u64 result__excused_loss(const struct result *result);

struct group {
	char *key;
	VEC(const struct result *) members;
};

typedef VEC(struct group) group_list;

/* Gives the text by which a case is grouped, for the caller to free; or NULL to leave it out. */
typedef char *group_key(const struct results *results, const struct result *result);
/* Its name, the first part of that, and why it was skipped. */
group_key key__name, key__area, key__skip_reason;

/* The groups are in order of appearance. */
group_list results__group(const struct results *results, group_key *key_of);
struct group *groups__find(const group_list *groups, const char *key);
void groups__free(group_list *groups);

#endif
