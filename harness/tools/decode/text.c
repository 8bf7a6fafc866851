// SPDX-License-Identifier: GPL-2.0-only
#include "tools/decode/text.h"

void text_output__refuse(struct text_output *output, const char *line, const char *why)
{
	char *where __free = xasprintf("line %lu: %s: %.120s", output->line, why, line);

	decoding__refuse(output->decoding, where, DAMAGE_OTHER);
	output->refused = true;
}

void text_output__read(const struct decoding *decoding,
		       void (*take)(struct text_output *output, const char *line), void *context)
{
	struct text_output output = { decoding, .context = context };
	const struct source *source = &decoding->source;
	struct judge *judge = decoding->judge;
	char line[TEXT_MAX_LINE + 2];
	FILE *in;

	if (source->superseded || !decoding->evidence->carrier)
		return;
	in = fopen(decoding->path, "re");

	if (!in) {
		decoding__refuse(decoding, strerror(errno), DAMAGE_OTHER);
		return;
	}
	judge__source(judge, source);
	while (!output.refused && fgets(line, sizeof(line), in)) {
		size_t len = strcspn(line, "\n");

		/* A write that failed may have left half a line. */
		if (source->cut_short && !line[len] && feof(in))
			break;
		output.line++;
		line[len - (len && line[len - 1] == '\r')] = '\0';
		if (len > TEXT_MAX_LINE)
			text_output__refuse(&output, line, "longer than the limit of 4096 bytes");
		else
			take(&output, line);
	}
	fclose(in);
}

void text_output__count(struct text_output *output, enum record_kind kind, u64 count)
{
	const struct record record = { kind, .cpu = -1, .ring = -1, .place = output->line,
				       .count = count };

	judge__feed(output->decoding->judge, &record);
}

void text_output__system_call(struct text_output *output, const char *text, u32 tid, int ring)
{
	struct record record = { RECORD_SAMPLE, .tid = tid, .cpu = -1, .ring = ring,
				 .place = output->line };
	char *at;

	record.words[STAMP_WORDS - 1] = strtoul(text + strlen("NR "), &at, 10);
	for (size_t i = 0; i < STAMP_WORDS - 1; i++) {
		if (!starts_with(at, i ? ", " : " (")) {
			text_output__refuse(output, text, "not a system call with six arguments");
			return;
		}
		record.words[i] = strtoul(at + 2, &at, 16);
	}
	judge__feed(output->decoding->judge, &record);
}
