// SPDX-License-Identifier: GPL-2.0-only
/*
 * A leader and two members are closed, and their thread dies, in every order: one order for each
 * stream. Whatever is still open goes on counting, and keeps its count after the death.
 */
#include "oracles/kernel/experiment.h"

#define EVENTS 3u
#define STEPS (EVENTS + 1) /* the last is the death */
#define ORDERS 24u

/* The so-manyth permutation of the steps. */
static void find_order(u32 number, u32 *steps)
{
	for (u32 i = 0; i < STEPS; i++) {
		u32 other = number % (i + 1);

		number /= i + 1;
		steps[i] = steps[other];
		steps[other] = i;
	}
}

static void take_step(struct lab *lab, u32 stream, int *fds, u32 step)
{
	bool lives = !lab->ledger->slots[stream].ended;

	if (step == EVENTS) {
		run__end_stream(lab->run, stream);
		return;
	}
	if (lives)
		lab__flow_one(lab, stream);
	cleanup_close(&fds[step]);
	if (lives)
		lab__park(lab);
}

static void take_apart(struct lab *lab, u32 stream)
{
	u64 first = lab__emitted(lab, stream);
	u32 steps[STEPS] = {};
	int fds[EVENTS];

	for (u32 i = 0; i < EVENTS; i++)
		fds[i] = lab__open_event(lab, lab__counter(lab), lab->ledger->slots[stream].tid,
					 i ? fds[0] : -1);
	lab__flow_one(lab, stream);
	lab__park(lab);
	find_order(stream % ORDERS, steps);
	for (u32 step = 0; step < STEPS; step++) {
		take_step(lab, stream, fds, steps[step]);
		for (u32 i = 0; i < EVENTS; i++) {
			if (fds[i] >= 0)
				lab__equal(
					lab, fds[0] < 0 ? "orphan" : "count",
					fds[0] < 0 ?
						"events counted by a member whose leader was closed" :
						"events counted by what is left of a group",
					lab__read(lab, fds[i]).count,
					lab__emitted(lab, stream) - first);
		}
	}
}

static void take_groups_apart(struct lab *lab)
{
	lab__await_sleep(lab);
	for_each_stream(i, lab)
		take_apart(lab, i);
}
EXPERIMENT(groups, "groups", take_groups_apart, .needs = "guest");
