/* SPDX-License-Identifier: GPL-2.0-only */
/* The one path that every scenario takes: stage it, run it, judge it. */
#ifndef RUN_PLAY_H
#define RUN_PLAY_H

#include "run/setup.h"

/*
 * Gives pass, fail, skip or broken; known bugs come later. It must have a
 * process to itself, under a warden, which clears up after it.
 */
void play(struct setup *setup, const struct settings *settings, const char *dir,
	  struct result *result);

/* run/phases.c: everything between the recorder's being ready and its being told to stop. */
void phases__run(struct stage *stage, strike_list *strikes);

#endif
