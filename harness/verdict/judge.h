/* SPDX-License-Identifier: GPL-2.0-only */
/* The judge takes a recorder's output, source by source, to every checker, and fills a result. */
#ifndef VERDICT_JUDGE_H
#define VERDICT_JUDGE_H

#include "oracles/stamps/accounting.h"

struct judge;

/* One source, while it is being read. */
struct decoding {
	const struct evidence *evidence;
	const char *path;
	struct source source;
	struct summary *summary;
	struct judge *judge; /* NULL if only the summary is wanted */
};

/* A decoder turns one format of output into records. */
struct decoder {
	const char *format;
	void (*read)(const struct decoding *decoding);
};

DECLARE_REGISTRY(decoder);

/* Both must outlive the judge. */
struct judge *judge__new(const struct evidence *evidence, struct result *result);
/* Has each of the evidence's sources decoded. NULL, or a static text that says why not. */
const char *judge__read_sources(struct judge *judge);
/* Adds the findings and the balance to the result, and frees the judge. */
void judge__finish(struct judge *judge);

/* For decoders. The records that follow come from this source. */
void judge__source(struct judge *judge, const struct source *source);
void judge__feed(struct judge *judge, const struct record *record);
/* Some of the output cannot be read: a parse-error, after which nothing counts as missing. */
void decoding__refuse(const struct decoding *decoding, const char *why,
		      enum perfdata_damage damage);
/* For a line of the output that nothing could be made of, and that is no error. */
void judge__note(struct judge *judge, const char *note);

#endif
