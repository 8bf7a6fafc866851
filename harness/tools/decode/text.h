/* SPDX-License-Identifier: GPL-2.0-only */
/* For recorders that print: their output, line by line, in flat memory. */
#ifndef DECODE_TEXT_H
#define DECODE_TEXT_H

#include "verdict/judge.h"

#define TEXT_MAX_LINE 4096

struct text_output {
	const struct decoding *decoding;
	u64 line;     /* the number of the one at hand */
	bool refused; /* a line was, and the rest is not read */
	void *context;
};

/* Announces the source to the judge, and calls take() for each line, without its line end. */
void text_output__read(const struct decoding *decoding,
		       void (*take)(struct text_output *output, const char *line), void *context);
void text_output__refuse(struct text_output *output, const char *line, const char *why);
/* Feeds a record that has nothing but a count. */
void text_output__count(struct text_output *output, enum record_kind kind, u64 count);
/* Feeds the system call that libtraceevent printed as "NR 110 (1, 2, 3, 4, 5, 6)" at text. */
void text_output__system_call(struct text_output *output, const char *text, u32 tid, int ring);

#endif
