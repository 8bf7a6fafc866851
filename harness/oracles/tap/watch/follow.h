/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Runs a user's command as it is, on our terminal and with our streams, and taps the first of its
 * processes that maps a ring. Of any other that does, it notes the end and the output. What a
 * recorder starts or records is let go.
 */
#ifndef WATCH_FOLLOW_H
#define WATCH_FOLLOW_H

#include <sys/types.h>

#include "base/text.h"

struct watched {
	const struct strv *command;
	const char *dir;
	int *log;	  /* of the evidence in that folder */
	bool intrusive;	  /* it may record whole CPUs */
	bool stall;	  /* the recorder is held until a ring overflows */
	bool no_terminal; /* our streams are not the user's, so its own go to files in that folder
			   */
	bool untraced;
	/* Whether a program is a perf that those words tell to read rings. */
	bool (*is_perf)(const char *program, const struct strv *words);
	/* Called as a perf opens its first event, and again when it first waits for records. */
	void (*at_attach)(void *context, pid_t pid, const struct strv *words, bool is_done);
	void *context;
	const char *lack; /* why it cannot be tapped, if that is known beforehand */

	/* These are filled in. */
	char *program;	   /* of the recorder, or NULL; the caller frees it */
	struct strv words; /* its command line */
	int status;
	bool records;	      /* it began a perf.data */
	bool streams;	      /* its recording has the form for a pipe */
	bool records_to_ours; /* standard output */
};

/* Returns when the command has ended: 0, or a negative errno if we could not do our part. */
int watch__run(struct watched *watched);

#endif
