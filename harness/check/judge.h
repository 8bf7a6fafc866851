/* SPDX-License-Identifier: GPL-2.0-only */
/* The judge takes a recorder's output, source by source, to every checker, and fills a result. */
#ifndef CHECK_JUDGE_H
#define CHECK_JUDGE_H

#include "evidence/history.h"
#include "evidence/record.h"
#include "evidence/result.h"
#include "ledger/ledger.h"

struct judge;

/* All three must outlive the judge. */
struct judge *judge__new(const struct ledger *ledger, const struct history *history,
			 struct result *result);
/* The records that follow come from this source. */
void judge__source(struct judge *judge, const struct source *source);
void judge__feed(struct judge *judge, const struct record *record);
/* Some of the output cannot be read: a parse-error, after which nothing counts as missing. */
struct finding *judge__unreadable(struct judge *judge, const char *name, const char *why);
/* How many events must be recorded or reported lost, whatever the recorder can count. */
u64 judge__owed(const struct judge *judge);
/* Adds the findings and the balance to the result, and frees the judge. */
void judge__finish(struct judge *judge);

/* Whether the recorder ended in a way that leaves its output worth reading. */
bool ending__left_output(const struct ending *ending);
/* Whether it stopped with a clear error, under a fault that allows that. */
bool ending__failed(const struct ending *ending);
/* The same, or it said as much and then ended as if all were well, which is a finding by itself. */
bool ending__gave_up(const struct ending *ending);

#endif
