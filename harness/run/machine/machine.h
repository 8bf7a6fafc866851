/* SPDX-License-Identifier: GPL-2.0-only */
/* What this machine is, and what it lets this process do. */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include "base/cpus.h"
#include "base/text.h"
#include <jansson.h>

/* No account has it, so no other process draws on its allowance of locked memory. */
#define SPARE_UID 65533

struct machine {
	const char *kernel; /* its release */
	struct cpus allowed, online;
	u64 page_size;
	bool is_guest; /* one of ours, as --vm boots them */
};

/* Looked up at the first call. */
const struct machine *machine__get(void);
long machine__paranoid(void);
/* What a user may lock in rings, for each CPU. */
u64 machine__mlock_bytes(void);
/* The highest frequency of an event. The kernel lowers it whenever sampling takes too long. */
u64 machine__sample_rate(void);
/* Whether the kernel keeps a count of lost records for each event. */
bool machine__counts_loss(void);
/* Whether this process may lock any amount of memory. */
bool machine__may_lock_all(void);

/* Returns a descriptor from which kernel_log__read() gets what is logged from now on. */
int kernel_log__open(void);
char *kernel_log__read(int fd);

/* run/machine/packages.c */

/* "Debian GNU/Linux 12 (bookworm)", for the caller to free; NULL if it does not say. */
char *packages__distribution(void);
/*
 * An object of names and versions, as dpkg or rpm has them; NULL if there are none. perf's
 * package is there only if the perf at that path, which may be NULL, is the distribution's.
 */
json_t *packages__versions(const char *perf, bool in_guest);

#endif
