// SPDX-License-Identifier: GPL-2.0-only
/* Turns what the recorder said into typed messages, by its adapter's dialect. */
#include "base/file.h"
#include "run/run.h"

#define MESSAGE_LIMIT (16 << 20)
#define LAST_LINES 3

static const char heap_damage[] =
	"ERROR: AddressSanitizer|^==[0-9]+== +Invalid (read|write|free)|"
	"(malloc|free|realloc|munmap_chunk|malloc_consolidate)\\(\\): |double free or corruption|"
	"corrupted (size|double-linked)|Fatal glibc error: malloc|malloc\\.c:[0-9]+: ";

static const char any_trouble[] =
	"[Ff]ail|[Ee]rror|ERROR|[Cc]an ?not|[Cc]an't|[Cc]ould ?n|[Ii]nvalid|"
	"[Tt]oo many|mismatch|not (a |supported|available)";

static void copy_messages(const struct dialect *dialect, const char *path, FILE *out)
{
	FILE *in = fopen(path, "re");
	char line[4096];

	while (in && ftell(out) < MESSAGE_LIMIT && fgets(line, sizeof(line), in)) {
		if (!dialect->is_event || !dialect->is_event(line))
			fputs(line, out);
	}
	if (in)
		fclose(in);
}

/* The first line that matches, as a lasting text. */
static const char *find(const char *log, const char *pattern)
{
	return pattern ? text__adopt(text__grep(log, pattern)) : NULL;
}

static u64 count_lines(const char *log, const char *text)
{
	u64 count = 0;

	for (; text && (log = strstr(log, text)); log++)
		count++;
	return count;
}

/* Of the lines with that text, those that are from there on the same as the one before. */
static u64 count_repeats(const char *log, const char *text)
{
	const char *previous = "";
	u64 count = 0;

	for (; text && (log = strstr(log, text)); previous = log++)
		count += !strncmp(log, previous, strcspn(log, "\n") + 1);
	return count;
}

static const char *last_lines(char *log)
{
	char *lines __free = NULL;

	for (int i = 0; i < LAST_LINES && (text__trim(log), *log); i++) {
		char *start = strrchr(log, '\n') ?: log, *later __free = lines;

		text__trim(start);
		lines = xasprintf("%.200s%s%s", start, later ? " | " : "", later ? later : "");
		*start = '\0';
	}
	return lines ? text__keep(lines) : NULL;
}

/* The words in which a recorder gave up. "Error:" can stand on a line of its own. */
static const char *last_words(const char *log, const struct dialect *dialect)
{
	const char *announced = strstr(log, "Error:\n");
	const char *words = announced ? find(announced + strlen("Error:"), "[^[:space:]]") : NULL;

	words = words ? words : find(log, dialect->error);
	return words ? words : find(log, any_trouble);
}

static void blank_harmless(char *log, const char *const *marks)
{
	for (; marks && *marks; marks++) {
		for (char *at = log; (at = strstr(at, *marks));)
			memset(at, ' ', strcspn(at, "\n"));
	}
}

/* What a run that goes well prints too is a warning, however it sounds. */
static void blank_usual(char *log, const struct dialect *dialect)
{
	char *usual __free = NULL;

	if (!dialect->usual || find(log, dialect->error) || !find(log, any_trouble))
		return;
	usual = xasprintf("\n%s\n", dialect->usual(dialect->program));
	for (char *line = log; *line; line += strspn(line, "\n")) {
		int len = (int)strcspn(line, "\n");
		char *whole __free = xasprintf("\n%.*s\n", len, line);

		if (strstr(usual, whole))
			memset(line, ' ', (size_t)len);
		line += len;
	}
}

void messages__observe(const struct dialect *dialect, const struct message_files *files,
		       int *evidence)
{
	struct messages said;
	char *log __free = NULL, *printed __free = NULL;
	size_t size;
	FILE *out = open_memstream(&log, &size);

	if (!out)
		die(EXIT_BROKEN, "out of memory");
	copy_messages(dialect, files->log, out);
	if (dialect->is_event)
		copy_messages(dialect, files->events, out);
	fclose(out);
	blank_harmless(log, dialect->harmless);
	said = (struct messages){
		.heap = find(log, heap_damage),
		.parse = find(log, dialect->parse),
		.error = find(log, dialect->error),
		.files_finished = count_lines(log, dialect->file_finished),
		.names_repeated = count_repeats(log, dialect->file_finished),
		.reached_limit = find(log, dialect->reached_limit),
		.cannot_lock = find(log, dialect->cannot_lock),
		.maps_timed_out = find(log, dialect->maps_timed_out),
	};
	blank_usual(log, dialect);
	said.last_words = last_words(log, dialect);
	if (find(log, dialect->usage) && !find(log, dialect->unknown_option))
		said.refusal = find(log, "[^[:space:]]");
	/* Some give their reason on standard output. */
	printed = files->printed ? file__read(files->printed, 1 << 16, NULL) : NULL;
	said.last_lines = last_lines(log);
	if (!said.last_lines && printed)
		said.last_lines = last_lines(printed);
	evidence__put(evidence, messages, &said);
}

void run__read_messages(struct run *run)
{
	const struct message_files files = { run->log, run->output,
					     run->plan->destination.where == TO_STDOUT ?
						     NULL :
						     run->printed };

	messages__observe(&run->plan->dialect, &files, &run->evidence);
}
