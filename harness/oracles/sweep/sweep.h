/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A sweep runs the commands of a perf with each of their options, on many inputs. With one perf,
 * the output must obey laws. With an older one beside it, it must be the same.
 */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "run/run.h"

/* The keys of its scenarios. */
#define SWEEP_KEY "sweep"
#define SWEEP_COMMAND_KEY "sweep-command"
#define SWEEP_OLD_KEY "old-perf"
#define SWEEP_ACCEPTED_KEY "accepted"

/* Of the evidence: the programs and recordings. Commands run in its folder "out". */
#define SWEEP_FOLDER "sweep"
/* Where that is while they run, whatever the case. */
#define SWEEP_HOME "/tmp/perftorture-sweep"
#define SWEEP_OUT SWEEP_HOME "/out"

/* One run of a command that may have broken a law. */
OBSERVATION(suspect,
	(const char *, line) (const char *, command) (const char *, options) (const char *, input)
	(const char *, name)		/* the evidence has NAME.out and NAME.err */
	(int, status) (bool, hung)
	(bool, must_succeed)
	(bool, is_unstable)		/* NAME.again has what it printed the second time */
	(const char *, counts)		/* "lines" or "column": how it shows samples */
	(u64, samples));

/* A difference that held up. The evidence has ID.diff. */
OBSERVATION(change,
	(const char *, id)
	(const char *, line)		/* the simplest command that shows it */
	(const char *, what)
	(bool, is_grave)		/* a crash, a hang or an error is new */
	(u64, commands));

OBSERVATION(swept, (u64, commands) (u64, succeeded) (u64, inputs) (bool, gave_up));
OBSERVATION(left_out, (const char *, what) (const char *, why));

/* sweep/confine.c */

/*
 * Goes on as the first process of new namespaces, in which only /tmp can be written, there is no
 * network, and events cannot be opened on a whole CPU. The caller's process ends when that does.
 * The folder appears as SWEEP_HOME. Returns a descriptor at which each perf_event_open() waits.
 */
int confine__enter(const char *folder);
/* From now on, of SWEEP_HOME only SWEEP_OUT can be written. */
int confine__protect_home(void);

/* sweep/invoke.c */

enum side {
	SIDE_NEW,     /* the perf under test */
	SIDE_OLD,     /* that it is compared with */
	SIDE_MACHINE, /* on PATH, if that is older: it only writes recordings */
	SIDES
};

struct sweep {
	struct run *run;
	const char *evidence; /* a path to its folder that can still be written */
	const char *perfs[SIDES];
	int opens; /* from confine__enter() */
	u64 kept;  /* outputs so far */
};

struct outcome {
	int status; /* the shell's exit code */
	bool hung;
	char *out, *err;
	size_t out_size;
	char *effects; /* a line for each event that it opened, and for each file that it wrote */
};

/* What a command is given to work on. */
struct input {
	const char *name, *kinds;   /* a command takes it if it names one of these words */
	const char *before, *after; /* "perf COMMAND OPTIONS", in a shell's line */
	/* What our own reader found in a recording, with a value for each filter. */
	u64 samples;
	struct filter {
		const char *option, *value;
		u64 samples;
	} filters[5];
};

typedef VEC(struct input) input_list;

/* One command line, with the parts that it was made of. */
struct trial {
	const struct swept_command *command;
	const struct input *input;
	const char *options[2]; /* "" where there is none */
	const char *line;
	const char *counts; /* as in struct suspect */
	u64 samples;
};

typedef VEC(struct trial) trial_list;

int sweep__link_perfs(const struct sweep *sweep);
/* Runs a shell's line in that folder, with that side's perf as "perf". */
void sweep__invoke(struct sweep *sweep, enum side side, const char *folder, const char *line,
		   struct outcome *outcome);
/* The same in SWEEP_OUT, which is then looked at and emptied. */
void sweep__try(struct sweep *sweep, enum side side, const struct trial *trial,
		struct outcome *outcome);
/* Writes NAME.SUFFIX into the evidence. */
void sweep__keep(struct sweep *sweep, const char *name, const char *suffix, const char *bytes,
		 size_t size);
void outcome__free(struct outcome *outcome);
#define __outcome __attribute__((cleanup(outcome__free)))

/* sweep/effects.c */

struct perf_event_attr;

void effects__add_event(char **effects, const char *verb, const struct perf_event_attr *attr);
/* Of a reader's file the content is the same each time; of any other only the shape is. */
void effects__add_file(char **effects, const char *path, bool is_exact);

/* sweep/inputs.c: makes the programs, and the recordings of that kind. */
void sweep__make_inputs(struct sweep *sweep, const char *kind, input_list *inputs);

/* sweep/commands.c */

struct swept_command {
	const char *name;  /* in cases */
	const char *words; /* after "perf" */
	const char *kind;  /* of its inputs */
	const char *fixed; /* options that it always has */
	const char *then;  /* what follows its input */
	bool runs;	   /* a program, so its numbers are never the same twice */
	bool may_refuse;   /* its first input */
};

/* NULL if there is none of that name. */
const struct swept_command *swept_command__find(const char *name);
/* Adds each option of the command as words for a shell; with odd ones, boundary values too. */
void sweep__options(struct sweep *sweep, const struct swept_command *command, bool with_odd,
		    struct strv *options);

/* sweep/trials.c: the simplest come first. */
void sweep__draw(struct sweep *sweep, const struct swept_command *command, const input_list *inputs,
		 trial_list *trials);

/* sweep/laws.c */

struct breach {
	const struct kind *kind; /* NULL if every law holds */
	const char *wrong;	 /* a word for which does not */
	const char *detail;
};

struct breach laws__check(const struct suspect *suspect, const struct outcome *outcome);
/* The name of the signal that a perf died of, such as "SEGV"; or NULL. */
const char *outcome__crash(const struct outcome *outcome);

/* sweep/changes.c: each returns having observed what it found, and fills in the totals. */
void sweep__compare(struct sweep *sweep, const trial_list *trials, struct swept *totals);

/* sweep/view.c */

/* What it printed, without what is known to vary; and if not exact, without its numbers. */
char *view__of_text(const char *text, bool is_exact);
/* All of an outcome so, as lines. */
char *view__of_outcome(const struct outcome *outcome, bool is_exact);

#endif
