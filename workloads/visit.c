// SPDX-License-Identifier: GPL-2.0-only
#include "workloads/visit.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "workloads/tree.h"

#define COMM_BYTES 16

typedef void tree_root(const u64 *route, u64 turns, u64 stamp, u64 depth);

static u64 read_clock(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
}

static u64 count_switches(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return (u64)(usage.ru_nvcsw + usage.ru_nivcsw);
}

static u64 address_of(const struct step *step)
{
	return step->tree->base + (u64)step->slot * SLOT_BYTES;
}

static u64 stamp_of(const struct route *route, u32 tid)
{
	return (u64)tid << 32 | (route->steps[route->depth - 1].slot - SLOT_LEAF);
}

void route__add(struct route *route, const struct tree *tree, unsigned int slot)
{
	route->steps[route->depth++] = (struct step){ tree, slot };
}

void route__follow(const struct route *route, u64 ns)
{
	u64 end = read_clock(CLOCK_THREAD_CPUTIME_ID) + ns, stamp = stamp_of(route, (u32)gettid());
	tree_root *root = (tree_root *)(uintptr_t)address_of(&route->steps[0]);
	u64 addresses[MOST_FRAMES];

	for (unsigned int i = 1; i < route->depth; i++)
		addresses[i - 1] = address_of(&route->steps[i]);
	do
		root(addresses, SPIN_TURNS, stamp, route->depth);
	while (read_clock(CLOCK_THREAD_CPUTIME_ID) < end);
}

static char *name_frames(const struct route *route)
{
	char *text = NULL;

	for (const struct step *step = route->steps + route->depth; step-- > route->steps;) {
		const char *tree = step->tree->name;

		if (step->slot >= SLOT_LEAF)
			text__append(&text, "%s_leaf%u", tree, step->slot - SLOT_LEAF);
		else if (step->slot >= SLOT_BRANCH)
			text__append(&text, " %s_branch%u+%#x", tree, step->slot - SLOT_BRANCH,
				     BRANCH_RETURN);
		else
			text__append(&text, " %s_root+%#x", tree, ROOT_RETURN);
	}
	return text;
}

/* Switches are counted on both sides of each reading of the clocks, since one may fall between. */
void visit__begin(struct visit *visit, const char *scene)
{
	*visit = (struct visit){ scene, .pid = (u32)getpid(), .tid = (u32)gettid() };
	visit->switches_most = count_switches();
	visit->raw_from = read_clock(CLOCK_MONOTONIC_RAW);
	visit->from = read_clock(CLOCK_MONOTONIC);
	visit->switches_least = count_switches();
}

void visit__end(struct visit *visit, const struct route *route, int *log)
{
	char *frames __free = name_frames(route);
	char comm[COMM_BYTES] = "";

	visit->switches_least = count_switches() - visit->switches_least;
	visit->to = read_clock(CLOCK_MONOTONIC);
	visit->raw_to = read_clock(CLOCK_MONOTONIC_RAW);
	visit->switches_most = count_switches() - visit->switches_most;
	prctl(PR_GET_NAME, comm);
	visit->comm = visit->comm ? visit->comm : comm;
	visit->is_child = visit->tid != (u32)gettid();
	visit->frames = frames;
	visit->stamp = stamp_of(route, visit->tid);
	visit->leaf = address_of(&route->steps[route->depth - 1]);
	visit->leaf_bytes = SLOT_BYTES;
	visit->spin_from = SPIN_FROM;
	visit->spin_to = SPIN_TO;
	visit->leaf_stack = LEAF_FRAME_BYTES;
	visit->branch_stack = BRANCH_FRAME_BYTES;
	evidence__put(log, visit, visit);
	visit->comm = visit->frames = NULL;
}

static bool is_valid(const void *element, const struct evidence *evidence)
{
	return text__matches(((const struct visit *)element)->frames,
			     "^[a-z0-9_]+( [a-z0-9_]+\\+0x[0-9a-f]+)+$") &&
	       ((const struct visit *)element)->branch_stack;
}
REGISTER_OBSERVATION(visit, .is_list = true, .required = "scene comm", .is_valid = is_valid);
