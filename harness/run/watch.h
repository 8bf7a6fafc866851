/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Runs a user's command as it is, on our terminal and with our streams, and taps the first of its
 * processes that maps a ring. That one is followed to its end, and all others are let go.
 */
#ifndef RUN_WATCH_H
#define RUN_WATCH_H

#include "util/text.h"

struct watched {
	const struct strv *command;
	const char *dir;
	int *log;	  /* of the evidence in that folder */
	bool intrusive;	  /* it may record whole CPUs */
	bool stall;	  /* the recorder is held until a ring overflows */
	bool no_terminal; /* our streams are not the user's */

	/* These are filled in. */
	char *program;	      /* of the process that mapped a ring, or NULL; the caller frees it */
	struct strv words;    /* its command line */
	bool streams;	      /* its recording has the form for a pipe */
	bool records_to_ours; /* standard output */
};

/* Returns when the command has ended: 0, or a negative errno if we could not do our part. */
int watch__run(struct watched *watched);

#endif
