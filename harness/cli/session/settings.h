/* SPDX-License-Identifier: GPL-2.0-only */
/* How scenarios are to be run: what the command line says, apart from which ones. */
#ifndef SESSION_SETTINGS_H
#define SESSION_SETTINGS_H

#include "run/plan/plan.h"
#include "verdict/bugs/known_bugs.h"

struct settings {
	struct setup setup;
	struct known_bugs known_bugs;
	bool noise, strict, no_blame;
	bool keep;	 /* the evidence of every case, and not only of failures */
	const char *out; /* the results folder; NULL for the default */

	bool vm;
	const char *kernel;
	u64 vm_cpus, vm_memory_mb;

	struct strv options;	   /* the words that give these settings again, on this machine */
	struct strv guest_options; /* those that give them inside a guest */
};

#endif
