/* SPDX-License-Identifier: GPL-2.0-only */
/* Subcommands and their options. A subcommand is one file that registers itself. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "cli/session/session.h"

struct command {
	const char *name;
	const char *usage; /* what follows the name */
	const char *summary;
	const char *details;		    /* for its --help; may be NULL */
	bool hidden;			    /* from the list of commands */
	int (*main)(int argc, char **argv); /* argv[0] is its name */
};

DECLARE_REGISTRY(command);

/* One option. Exactly one of the last five members says what becomes of it. */
struct cli_option {
	const char *name;
	const char *argument; /* "FILE"; "[=KERNEL]" if it may be left out; NULL for a flag */
	const char *help;     /* NULL hides it */
	bool *flag;
	const char **text; /* "" where the argument was left out */
	u64 *number;	   /* 1 or more */
	struct strv *list;
	struct scenario
		*scenario; /* sets the field of the same name; of "field", if that is given */
	const char *field;
};

typedef VEC(struct cli_option) option_list;

#define cli__add(list, ...) cli__add_options(list, (const struct cli_option[]){ __VA_ARGS__, {} })
void cli__add_options(option_list *list, const struct cli_option *options);

/*
 * Parses the arguments, handles --help, and exits with a clear error on a bad
 * one. What is not an option goes to operands: with in_order, the first such
 * word and all after it. Frees the list.
 */
void cli__parse(option_list *options, int argc, char **argv, bool in_order, struct strv *operands);
/* Exits with EXIT_USAGE, and points to the running command's --help. */
_Noreturn void cli__refuse(const char *fmt, ...) __printf(1, 2);
/* Refuses with the last error, unless err is 0. */
void cli__accept(int err);
const struct command *command__find(const char *name);

/* cli/common.c: the options that run, exec, replay and explore share. */
struct common {
	struct session session;
	const char *perf, *recorder, *vm;
	struct strv known_bug_lists;
	bool no_known_bugs;
	bool watches;	  /* the command is run as it is, so it has no perf of our choosing */
	bool own_command; /* the scenario has one, so nothing need stand in for a missing perf */
	VEC(const char *) files; /* for each format, in the order of the registry */
};

/* --perf and --recorder. */
void common__add_subject(struct common *common, option_list *options);
/* --strict, --known-bugs and --no-known-bugs. */
void common__add_known_bugs(struct common *common, option_list *options);
/* Those, and the rest that say where and beside what a scenario runs. */
void common__add_surroundings(struct common *common, option_list *options);
/* All of the above. */
void common__add_settings(struct common *common, option_list *options);
/* --json and its kin. */
void common__add_formats(struct common *common, option_list *options);
/* All of the above, and those of a whole session, such as --repeat and --jobs. */
void common__add_all(struct common *common, option_list *options);
/* After parsing: each fills its part of common->session, or exits with a message. */
void common__settle_formats(struct common *common);
void common__settle_known_bugs(struct common *common,
			       bool is_perf); /* the built-in ones are perf's */
void common__settle(struct common *common);
/* The path of a perf that is given as for --perf, which is built if need be. Or exits. */
const char *common__find_perf(const char *given);
enum level cli__level(const char *text);
/* The options that shape a workload. */
void cli__add_workload(option_list *options, struct scenario *scenario);
/* Runs a scenario of the user's own: what is wrong with it is a usage error. */
int common__run_one(struct common *common, const struct scenario *scenario);

#endif
