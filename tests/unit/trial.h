/* SPDX-License-Identifier: GPL-2.0-only */
/* A judge with a made-up ledger and evidence, to which a test feeds records one by one. */
#ifndef TESTS_UNIT_TRIAL_H
#define TESTS_UNIT_TRIAL_H

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "verdict/judge.h"

#define TRIAL_PID 1000u
#define SAMPLE_BYTES 128u

struct trial {
	struct ledger *ledger;
	struct evidence evidence;
	struct result result;
	struct judge *judge;
};

static inline u32 tid_of(u32 stream)
{
	return TRIAL_PID + 1 + stream;
}

/* Stream N is pinned to CPU N. */
static inline void trial__open(struct trial *trial, u32 streams, u64 first)
{
	int fd = memfd_create("ledger", 0);

	*trial = (struct trial){ ledger__create(fd, streams), .evidence.course.cpus = streams };
	close(fd);
	trial->evidence.ledger = trial->ledger;
	trial->evidence.carrier = carrier__of(trial->ledger);
	trial->ledger->first = first;
	trial->ledger->pid = TRIAL_PID;
	trial->ledger->pinned = true;
	trial->ledger->syscall = SYS_getppid;
	for (u32 i = 0; i < streams; i++) {
		trial->ledger->slots[i].emitted = first;
		trial->ledger->slots[i].tid = tid_of(i);
	}
}

/* Every stream emits that many events. */
static inline void trial__window(struct trial *trial, u64 events, enum demand demand)
{

	for (u32 i = 0; i < trial->ledger->streams; i++) {
		u64 end = ledger__emitted(&trial->ledger->slots[i]) + events;

		ledger__note(&trial->ledger->slots[i], end);
		*vec_push(&trial->evidence.span) =
			(struct span){ end, TRIAL_PID, tid_of(i), (int)i, demand };
	}
	vec_push(&trial->evidence.window)->faults = NULL;
}

static inline void trial__source(struct trial *trial, struct source source)
{
	source.name = "trial";
	if (!trial->judge)
		trial->judge = judge__new(&trial->evidence, &trial->result);
	judge__source(trial->judge, &source);
}

static inline void trial__sample_at(struct trial *trial, u32 stream, u64 seq, u64 time)
{
	u64 identity = (u64)trial->ledger->run << 32 | (u64)stream << 22 | tid_of(stream);
	const struct record record = {
		RECORD_SAMPLE,
		TRIAL_PID,
		tid_of(stream),
		.cpu = (int)stream,
		.ring = (int)stream,
		.size = SAMPLE_BYTES,
		.time = time,
		.words = { 0, 0, 0, identity, seq, mix64(identity + mix64(seq + 1)), SYS_getppid },
	};

	judge__feed(trial->judge, &record);
}

/* The stamps from "from" to "to", both included, in that direction. */
static inline void trial__samples(struct trial *trial, u32 stream, u64 from, u64 to)
{
	for (u64 seq = from;; seq = from < to ? seq + 1 : seq - 1) {
		trial__sample_at(trial, stream, seq, seq + 1);
		if (seq == to)
			return;
	}
}

static inline void trial__count(struct trial *trial, enum record_kind kind, u64 count)
{
	const struct record record = { kind, .cpu = -1, .ring = -1, .count = count,
				       .of_stamped_event = true };

	judge__feed(trial->judge, &record);
}

/* Ends the trial. Returns the kinds of its findings, between spaces. The result stays readable. */
static inline const char *trial__verdict(struct trial *trial)
{
	char *kinds __free = xstrdup("");

	if (!trial->judge)
		trial->judge = judge__new(&trial->evidence, &trial->result);
	judge__finish(trial->judge);
	vec_for_each(finding, &trial->result.findings)
		text__append(&kinds, "%s%s", *kinds ? " " : "", finding->kind);
	free(trial->evidence.window.at);
	free(trial->evidence.span.at);
	ledger__close(trial->ledger);
	return text__keep(kinds);
}

static inline const char *trial__fact(const struct trial *trial, const char *key)
{
	const char *value =
		trial->result.findings.len ?
			facts__get_text(&trial->result.findings.at[0].facts, fact__named(key)) :
			NULL;

	return value ? value : "";
}

#endif
