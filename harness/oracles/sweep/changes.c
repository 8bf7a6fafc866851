// SPDX-License-Identifier: GPL-2.0-only
/* Running each command on two perfs, and making one entry of the differences that are alike. */
#include <sha2.h>

#include "base/file.h"
#include "evidence/result.h"
#include "oracles/sweep/sweep.h"

/*
 * A line counts only if one perf prints it in each of so many runs, and the other in none. A line
 * that is left to chance does that once in 4^ROUNDS / 2 times at most, which is 8 million.
 */
#define ROUNDS 12
/* Each takes until its deadline. */
#define ROUNDS_OF_A_HANG 2

struct entry {
	struct change change;
	const struct trial *trial;
	json_t *words; /* that only one side has, as a set */
};

typedef VEC(struct entry) entry_list;

struct pair {
	char *views[2]; /* by side */
	const char *what;
	bool is_grave, has_hang, succeeded;
};

static void pair__free(struct pair *pair)
{
	free(pair->views[SIDE_NEW]);
	free(pair->views[SIDE_OLD]);
}

static void run_both(struct sweep *sweep, const struct trial *trial, struct pair *pair)
{
	struct outcome old __outcome = {}, new __outcome = {};
	const char *ends[2];

	sweep__try(sweep, SIDE_OLD, trial, &old);
	sweep__try(sweep, SIDE_NEW, trial, &new);
	pair->views[SIDE_OLD] = view__of_outcome(&old, !trial->command->runs);
	pair->views[SIDE_NEW] = view__of_outcome(&new, !trial->command->runs);
	for (int side = 0; side < 2; side++)
		ends[side] = text__keepf("%.*s", (int)strcspn(pair->views[side], "\n"),
					 pair->views[side]);
	pair->what = streq(ends[0], ends[1]) ? "shows or does something else" :
					       text__keepf("now %s, where the old perf %s",
							   ends[SIDE_NEW], ends[SIDE_OLD]);
	pair->is_grave =
		!streq(ends[0], ends[1]) && (!old.status || new.hung || outcome__crash(&new));
	pair->has_hang = old.hung || new.hung;
	pair->succeeded = !old.status || !new.status;
}

static json_t *set_of(const char *text, const char *separators)
{
	char *copy __free = xstrdup(text), *rest = copy;
	json_t *set = json_object();

	for (char *part; (part = strsep(&rest, separators));)
		json_object_set_new_nocheck(set, part, json_true());
	return set;
}

/* Counts, for each line, the runs of the new perf that have it, less those of the old. */
static void tally(json_t *balance, const struct pair *pair)
{
	for (int side = 0; side < 2; side++) {
		json_t *lines = set_of(pair->views[side], "\n"), *unused;
		char sum[SHA256_DIGEST_STRING_LENGTH];
		const char *line;

		/* For what differs only in the order of its lines. */
		SHA256Data((const u8 *)pair->views[side], strlen(pair->views[side]), sum);
		json_object_set_new(lines, sum, json_true());
		json_object_foreach(lines, line, unused)
			json_object_set_new_nocheck(
				balance, line,
				json_integer(json_integer_value(json_object_get(balance, line)) +
					     (side == SIDE_NEW ? 1 : -1)));
		json_decref(lines);
	}
}

static bool has_witness(json_t *balance, int rounds)
{
	const char *line;
	json_t *count;

	json_object_foreach(balance, line, count) {
		if (llabs(json_integer_value(count)) == rounds)
			return true;
	}
	return false;
}

/* Takes out of both views the lines that only one has by chance. */
static void drop_chance(struct pair *pair, json_t *balance, int rounds)
{
	json_t *lines[] = { set_of(pair->views[0], "\n"), set_of(pair->views[1], "\n") };

	for (int side = 0; side < 2; side++) {
		char *copy __free = xstrdup(pair->views[side]), *rest = copy,
			   *to = pair->views[side];

		for (char *line; (line = strsep(&rest, "\n")) && rest;) {
			if (json_object_get(lines[!side], line) ||
			    llabs(json_integer_value(json_object_get(balance, line))) == rounds)
				to += sprintf(to, "%s\n", line);
		}
		*to = '\0';
	}
	json_decref(lines[0]);
	json_decref(lines[1]);
}

static bool holds_up(struct sweep *sweep, const struct trial *trial, struct pair *first)
{
	int rounds = first->has_hang ? ROUNDS_OF_A_HANG : ROUNDS;
	json_t *balance = json_object();
	bool holds = true;

	tally(balance, first);
	for (int round = 2; holds && round <= rounds; round++) {
		struct pair again;

		run_both(sweep, trial, &again);
		tally(balance, &again);
		holds = has_witness(balance, round);
		pair__free(&again);
	}
	drop_chance(first, balance, rounds);
	json_decref(balance);
	return holds;
}

/* Numbers depend on the recording, so words alone tell one change from another. */
static json_t *changed_words(const struct pair *pair)
{
	json_t *words[2], *changed = json_object(), *unused;
	const char *word;

	for (int side = 0; side < 2; side++) {
		char *shape __free = view__of_text(pair->views[side], false);

		words[side] = set_of(shape, " \t\n#,;:()[]\"|+-=%./");
	}
	for (int side = 0; side < 2; side++) {
		json_object_foreach(words[side], word, unused) {
			if (!json_object_get(words[!side], word))
				json_object_set_new_nocheck(changed, word, json_integer(side));
		}
	}
	json_decref(words[0]);
	json_decref(words[1]);
	return changed;
}

/* A change is that of a simpler command if half of its words are; with no words, if that is part of
 * it. */
static bool is_alike(const struct entry *entry, const struct trial *trial, const struct pair *pair,
		     json_t *words)
{
	const char *simpler = entry->trial->options[0], *word;
	size_t shared = 0;
	json_t *side;

	if (!streq(entry->change.what, pair->what))
		return false;
	json_object_foreach(words, word, side)
		shared += json_equal(side, json_object_get(entry->words, word)) > 0;
	if (json_object_size(words))
		return 2 * shared >= MIN(json_object_size(words), json_object_size(entry->words)) &&
		       shared;
	return *simpler ? streq(simpler, trial->options[0]) || streq(simpler, trial->options[1]) :
			  entry->trial->input == trial->input || !*trial->options[0];
}

/* It is the same in any run that finds the same words changed by the same command. */
static const char *make_id(const struct trial *trial, const char *what, json_t *words)
{
	char *text __free = xasprintf("%s %s %s %s %s", trial->command->name, trial->input->name,
				      trial->options[0], trial->options[1], what);
	char *sorted __free = json_dumps(words, JSON_SORT_KEYS), sum[SHA256_DIGEST_STRING_LENGTH];

	text__append(&text, "%s", sorted ?: "");
	return text__keepf("change-%.8s", SHA256Data((const u8 *)text, strlen(text), sum));
}

static void keep_difference(struct sweep *sweep, const char *name, const struct pair *pair)
{
	struct outcome difference __outcome = {};

	run__must(sweep->run,
		  file__write("/tmp/.old", pair->views[SIDE_OLD]) ?:
			  file__write("/tmp/.new", pair->views[SIDE_NEW]),
		  "cannot compare two outputs");
	sweep__invoke(sweep, SIDE_NEW, "/tmp", "diff -a -U1 --label old --label new .old .new",
		      &difference);
	sweep__keep(sweep, name, "diff", difference.out, difference.out_size);
}

static bool joins_entry(entry_list *entries, const struct trial *trial, const struct pair *pair)
{
	json_t *words = changed_words(pair);
	bool joins = false;

	vec_for_each(entry, entries) {
		if (!joins && is_alike(entry, trial, pair, words)) {
			entry->change.commands++;
			joins = true;
		}
	}
	json_decref(words);
	return joins;
}

/* Only what would be a new entry is worth the further runs. After those, it may be none. */
static void take_difference(struct sweep *sweep, entry_list *entries, const struct trial *trial,
			    struct pair *pair)
{
	struct entry entry = { { NULL, trial->line, pair->what, pair->is_grave, 1 }, trial };

	if (joins_entry(entries, trial, pair) || !holds_up(sweep, trial, pair) ||
	    joins_entry(entries, trial, pair))
		return;
	entry.words = changed_words(pair);
	entry.change.id = make_id(trial, pair->what, entry.words);
	keep_difference(sweep, entry.change.id, pair);
	*vec_push(entries) = entry;
}

void sweep__compare(struct sweep *sweep, const trial_list *trials, struct swept *totals)
{
	entry_list entries = {};

	vec_for_each(trial, trials) {
		struct pair pair;

		run_both(sweep, trial, &pair);
		totals->commands++;
		totals->succeeded += pair.succeeded;
		if (!streq(pair.views[SIDE_OLD], pair.views[SIDE_NEW]))
			take_difference(sweep, &entries, trial, &pair);
		pair__free(&pair);
	}
	vec_for_each(entry, &entries) {
		evidence__put(&sweep->run->evidence, change, &entry->change);
		json_decref(entry->words);
	}
	free(entries.at);
}
