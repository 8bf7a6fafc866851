/* SPDX-License-Identifier: GPL-2.0-only */
/* How scenarios are to be run: what the command line says, apart from which ones. */
#ifndef RUN_SETTINGS_H
#define RUN_SETTINGS_H

#include "run/known_bugs.h"
#include "stage/perf_tool.h"

struct recorder;

struct settings {
	struct perf_tool perf;
	/* Stands in for "perf record", and rules out perf's other commands. NULL for perf itself.
	 */
	const struct recorder *recorder;
	struct known_bugs known_bugs;
	bool noise, intrusive, strict, no_blame;
	const char *out; /* the results folder; NULL for the default */

	bool vm;
	const char *kernel;
	u64 vm_cpus, vm_memory_mb;

	struct strv options;	   /* the words that give these settings again, on this machine */
	struct strv guest_options; /* those that give them inside a guest */
};

#endif
