/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Results, and the ways of showing them. A display follows a run as it goes. A
 * format writes a finished run to a file, and gets a command-line option of its
 * name by registering. Both treat every text in a result as text.
 */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "evidence/result.h"

struct results {
	json_t *environment;
	/* If several subjects were merged, their environments, by a result's "run"; or NULL. */
	json_t *runs;
	json_t *known_bugs; /* what there is to say of each that showed, by name; or NULL */
	VEC(struct result) cases;
	bool strict;	      /* an xfail counts against the run */
	bool interrupted;     /* cases are missing, for whatever cause */
	u64 not_run;	      /* how many, if --fail-fast is the only cause */
	char *missing_shards; /* of results that were loaded, in words; or NULL */
	const char *base; /* the folder of the file being written, where its links start; or NULL */
};

void results__count(const struct results *results, size_t counts[VERDICTS]);
/* Whether this result makes the run fail. */
bool results__is_bad(const struct results *results, const struct result *result);
/* Whether a run has cases for its recorder, and judged none of them. The kernel's do not count. */
bool results__leave_a_tool_unjudged(const struct results *results);
int results__exit_code(const struct results *results);
/* The run in a word or two, in step with its exit code. */
const char *results__outcome(const struct results *results);
/* "3 passed, 1 failed, ...", for the caller to free. */
char *results__summary(const struct results *results);
/* "60000 emitted = 910 recorded + 59090 reported lost", for the caller to free. */
char *result__balance(const struct result *result);
/* The lines that tell a reader the rest: findings, notes, and how to see it again. */
void result__details(const struct result *result, struct strv *lines);
/* The balance, the reason and the same, for a file: with no path that only this machine has. */
void result__portable_details(const struct results *results, const struct result *result,
			      struct strv *lines);
/* What was tested on what, in a line, for the caller to free. */
char *environment__subject(const json_t *environment);
/* Why cases are missing, for the caller to free; NULL if none is. */
char *results__shortfall(const struct results *results);
/* Between the claims in a key of the environment's "unlocks". */
#define CLAIM_JOINT " and "
/* The lines that sum up the cases that a description ruled out, and what would bring them in. */
void results__left_out(const struct results *results, struct strv *lines);
void results__free(struct results *results);

struct display {
	void (*begin)(const struct results *results, size_t planned);
	void (*starting)(const struct results *results, const char *name); /* optional */
	/* The result is the last of results->cases. */
	void (*finished)(const struct results *results, const struct result *result);
	void (*end)(const struct results *results);
};

extern const struct display ktap_display, terminal_display;

struct format {
	const char *name;
	const char *summary;
	/* How its files begin, in every release, as a regular expression. No other is replaced. */
	const char *signature;
	void (*write)(const struct results *results, FILE *out);
};

DECLARE_REGISTRY(format);
extern const struct format json_format;

/* The files that a user asked for. "-" is standard output. */
struct outputs {
	VEC(struct output {
		const struct format *format; /* NULL for JSON that a command writes itself */
		const char *path;
	})
	files;
	const char *label; /* the user's name for the results; or NULL */
};

/*
 * Exits with a message if a file cannot be written, or is named twice. A file with no format is
 * then marked as unfinished: it says "interrupted" until it is written, so that a process that
 * is killed leaves no older result standing.
 */
void outputs__check(const struct outputs *outputs);
/*
 * Begins the output: checks the files, and marks them all as unfinished. The display is KTAP
 * when piped, progress on a terminal, and nothing if a file goes to standard output.
 */
const struct display *outputs__display(const struct outputs *outputs);
/* Keeps a file that has been read from being marked, should it be an output too. */
void outputs__spare(const char *input);
/* Writes them all, and flushes standard output. Says what failed, and then returns -1. */
int outputs__write(const struct outputs *outputs, const struct results *results);
/* For any one output. output__close() is like outputs__write() about errors. */
FILE *output__open(const char *path);
int output__close(FILE *out, const char *path);
/* Writes JSON in which nothing can steer a terminal or a CI log. It parses to the same values. */
void output__put_json(FILE *out, const json_t *json);

#endif
