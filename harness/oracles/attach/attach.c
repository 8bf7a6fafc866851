// SPDX-License-Identifier: GPL-2.0-only
/* group-fd: how the recorder wired its groups, as seen at the system call. */
#include "oracles/stamps/checker.h"

static bool is_open(const struct event_open *open)
{
	return open->result >= 0 && !open->closed;
}

static void check_wiring(const struct accounting *accounting, struct result *result)
{
	const struct event_open *opens = accounting->evidence->open.at;
	struct violations miswired = {};

	vec_for_each(open, &accounting->evidence->open) {
		if (open->group_fd == -1)
			continue;
		if (open->leader < 0)
			violations__add(
				&miswired, accounting, NULL,
				"a member for thread %d on CPU %d was given group_fd %d, which is no open event",
				open->target, open->cpu, open->group_fd);
		else if (opens[open->leader].target != open->target ||
			 opens[open->leader].cpu != open->cpu)
			violations__add(
				&miswired, accounting, NULL,
				"a member for thread %d on CPU %d was given group_fd %d, the leader of thread %d on CPU %d",
				open->target, open->cpu, open->group_fd, opens[open->leader].target,
				opens[open->leader].cpu);
	}
	violations__report(&miswired, result, KIND_GROUP_FD, "members opened on the wrong leader");
}

static bool is_resident(const struct ledger *ledger, int tid)
{
	for (u32 i = 0; i < ledger->streams; i++) {
		if (ledger->slots[i].tid == (u32)tid)
			return true;
	}
	return false;
}

/* Every surviving leader of one event must have as many members as any other. */
static void check_survivors(const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	unsigned int *members __free = xcalloc(evidence->open.len, sizeof(*members));
	VEC(struct group {
		u64 event;
		unsigned int members;
	})
	groups = {};
	struct violations halved = {};

	vec_for_each(open, &evidence->open) {
		if (is_open(open) && open->leader >= 0)
			members[open->leader]++;
	}
	for (size_t i = 0; i < evidence->open.len; i++) {
		const struct event_open *open = &evidence->open.at[i];
		struct group *group = NULL;

		if (!is_open(open) || open->group_fd != -1 ||
		    open->target == evidence->course.victim ||
		    !is_resident(accounting->ledger, open->target))
			continue;
		vec_for_each(each, &groups)
			group = each->event == open->event ? each : group;
		if (!group)
			*vec_push(&groups) = (struct group){ open->event, members[i] };
		else if (group->members != members[i])
			violations__add(
				&halved, accounting, NULL,
				"the leader of thread %d on CPU %d has %u members, and another has %u",
				open->target, open->cpu, members[i], group->members);
	}
	violations__report(&halved, result, KIND_GROUP_FD,
			   "surviving threads with part of a group");
	free(groups.at);
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	check_wiring(accounting, result);
	if (accounting->evidence->ending.was_ready)
		check_survivors(accounting, result);
}

static const struct checker group_fd = { .finish = finish };
REGISTER(checker, group_fd);
