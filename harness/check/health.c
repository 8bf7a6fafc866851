// SPDX-License-Identifier: GPL-2.0-only
/*
 * crash, hang, abort, spin and heap; and parse-error where the recorder itself
 * complains. An exit status says little: success is the expected ending, and no
 * error message.
 */
#include <signal.h>
#include <sys/wait.h>

#include "check/checker.h"
#include "check/judge.h"
#include "proc/child.h"

static const char heap_messages[] =
	"ERROR: AddressSanitizer|^==[0-9]+== +Invalid (read|write|free)|"
	"(malloc|free|realloc|munmap_chunk|malloc_consolidate)\\(\\): |double free or corruption|"
	"corrupted (size|double-linked)|Fatal glibc error: malloc|malloc\\.c:[0-9]+: ";
static const char parse_messages[] =
	"[Cc]an't parse sample|[Ff]ailed to parse sample|failed to process (type|events|sample)|"
	"[Ff]ailed to enqueue sample|[Cc]ouldn't decompress|Unknown tp ID|"
	"problem processing [0-9A-Z_]+ event";
static const char error_messages[] =
	"^ *([Ff]ailed to (write|set filter|mmap|switch|queue|read|keep up|poll|compress|create|add)|"
	"Error:|ERROR:|[Cc]ouldn't (run|write|open)|Permission error|Not enough memory)";

/* The words in which a recorder gave up. perf puts "Error:" on a line of its own. */
static char *last_words(const char *whole_log)
{
	/* That warning is about a thread that perf goes on without. */
	char *log __free = text__replace(whole_log ? whole_log : "", "Ignored open failure", "");
	const char *announced = strstr(log, "Error:\n");
	char *words = announced ? text__grep(announced + strlen("Error:"), "[^[:space:]]") : NULL;

	if (!words)
		words = text__grep(log, error_messages);
	if (!words)
		words = text__grep(log,
				   "[Ff]ail|[Ee]rror|[Cc]an ?not|[Cc]an't|[Cc]ould ?n|[Ii]nvalid|"
				   "[Tt]oo many|mismatch|not (a |supported|available)");
	return words;
}

static bool died_of_a_fault(const struct ending *ending)
{
	int signal = WIFSIGNALED(ending->status) ? WTERMSIG(ending->status) :
						   WEXITSTATUS(ending->status) - 128;

	return signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT || signal == SIGFPE ||
	       signal == SIGILL;
}

/* perf raises the signal that stopped it again; a shell around it makes that 128 + N. */
static bool died_of(const struct ending *ending, int signal)
{
	return signal &&
	       (WIFSIGNALED(ending->status) ? WTERMSIG(ending->status) == signal :
					      WEXITSTATUS(ending->status) == 128 + signal);
}

static bool ended_well(const struct ending *ending)
{
	return ending->was_ready && !ending->hung && (ending->asked || ending->may_quit) &&
	       (!ending->status || died_of(ending, ending->asked_signal) ||
		(ending->killed_its_child && died_of(ending, SIGTERM)));
}

bool ending__failed(const struct ending *ending)
{
	char *words = last_words(ending->log);
	char *error = text__grep(ending->log, error_messages);
	bool explained = words;
	/* The signal that we sent takes the place of its exit status, so only its words tell. */
	bool went_well = ended_well(ending) && !error;

	free(words);
	free(error);
	return ending->may_fail && !went_well && !ending->hung && !died_of_a_fault(ending) &&
	       ending->status && (explained || died_of(ending, ending->excused_signal));
}

bool ending__gave_up(const struct ending *ending)
{
	char *error __free = ending->may_fail ? text__grep(ending->log, error_messages) : NULL;

	return error || ending__failed(ending);
}

bool ending__left_output(const struct ending *ending)
{
	return ended_well(ending) || (ending->was_ready && ending__failed(ending));
}

static void report_ending(const struct history *history, struct result *result)
{
	const struct ending *ending = &history->ending;
	char *status __free = child__describe(ending->status),
		     *words __free = last_words(ending->log);
	const char *when = !ending->was_ready ? "before it was ready" :
			   ending->asked      ? "when it was told to stop" :
						"while it should have been recording";
	struct finding *finding =
		result__find(result, died_of_a_fault(ending) ? "crash" : "abort",
			     "the recorder ended with %s %s%s%s", status, when,
			     words ? ": " : ", and gave no reason", words ? words : "");

	if (!words && ending->silent_exit_means && ending->was_ready && !ending->asked &&
	    WIFEXITED(ending->status))
		text__append(&finding->message, "; %s", ending->silent_exit_means);
	facts__add(&finding->facts, "status", "%s", status);
	facts__add(&finding->facts, "said", "%s", words ? words : "nothing");
	facts__add_flag(&finding->facts, "was-ready", ending->was_ready);
}

static void report_hang(const struct history *history, struct result *result)
{
	const struct ending *ending = &history->ending;
	char *words __free = last_words(ending->log);
	struct finding *finding =
		result__find(result, "hang", "the recorder did not %s%s%s", ending->hung,
			     words ? "; it said: " : "", words ? words : "");

	facts__add(&finding->facts, "awaited", "%s", ending->hung);
	facts__add(&finding->facts, "said", "%s", words ? words : "nothing");
	facts__add_flag(&finding->facts, "spinning", ending->spun > 0);
	facts__add_flag(&finding->facts, "some-threads-exited", history->threads_exited);
}

static void report_heap(const struct history *history, struct result *result, const char *said)
{
	struct finding *finding =
		result__find(result, "heap", "the recorder damaged its heap: %s", said);

	facts__add(&finding->facts, "said", "%s", said);
	facts__add_flag(&finding->facts, "tasks-ended", history->tasks_ended);
}

static void finish(void *state, const struct books *books, struct result *result)
{
	const struct ending *ending = &books->history->ending;
	char *heap __free = text__grep(ending->log, heap_messages);
	char *parse __free = text__grep(ending->log, parse_messages);
	char *error __free = ended_well(ending) ? text__grep(ending->log, error_messages) : NULL;
	char *words __free = last_words(ending->log);

	if (words)
		facts__add(&result->facts, "last-words", "%s", words);
	if (parse)
		facts__add(
			&result__find(result, "parse-error",
				      "the recorder could not parse what it took from the ring: %s",
				      parse)
				 ->facts,
			"reader", "recorder");
	if (ending->spun > 0)
		facts__add_flag(
			&result__find(
				 result, "spin",
				 "the recorder burned %.2f s of CPU with nothing to read, and never slept",
				 ending->spun)
				 ->facts,
			"some-threads-exited", books->history->threads_exited);
	if (heap)
		report_heap(books->history, result, heap);
	else if (ending->hung)
		report_hang(books->history, result);
	else if (ending__failed(ending))
		result__note(result, "the recorder stopped with an error, as the fault allows");
	else if (!ended_well(ending))
		report_ending(books->history, result);
	else if (error && !parse)
		facts__add(&result__find(result, "abort",
					 "the recorder ended as if all were well, but said: %s",
					 error)
				    ->facts,
			   "said", "%s", error);
}

static void finish_if_watched(void *state, const struct books *books, struct result *result)
{
	if (books->history->ending.log)
		finish(state, books, result);
}

static const struct checker health = { .finish = finish_if_watched };
REGISTER(checker, health);
