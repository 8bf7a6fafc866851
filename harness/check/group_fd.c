// SPDX-License-Identifier: GPL-2.0-only
/* group-fd: how the recorder wired its groups, as seen at the system call. */
#include "check/checker.h"

static bool is_open(const struct event_open *open)
{
	return open->result >= 0 && !open->closed;
}

static void check_wiring(const struct books *books, struct result *result)
{
	const struct event_open *opens = books->history->opens.at;
	struct offences miswired = {};

	vec_for_each(open, &books->history->opens) {
		if (open->group_fd == -1)
			continue;
		if (open->leader < 0)
			offences__add(
				&miswired, books, NULL,
				"a member for thread %d on CPU %d was given group_fd %d, which is no open event",
				open->target, open->cpu, open->group_fd);
		else if (opens[open->leader].target != open->target ||
			 opens[open->leader].cpu != open->cpu)
			offences__add(
				&miswired, books, NULL,
				"a member for thread %d on CPU %d was given group_fd %d, the leader of thread %d on CPU %d",
				open->target, open->cpu, open->group_fd, opens[open->leader].target,
				opens[open->leader].cpu);
	}
	offences__report(&miswired, result, "group-fd", "members opened on the wrong leader");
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
static void check_survivors(const struct books *books, struct result *result)
{
	const struct history *history = books->history;
	unsigned int *members __free = xcalloc(history->opens.len, sizeof(*members));
	VEC(struct group {
		u64 event;
		unsigned int members;
	})
	groups = {};
	struct offences halved = {};

	vec_for_each(open, &history->opens) {
		if (is_open(open) && open->leader >= 0)
			members[open->leader]++;
	}
	for (size_t i = 0; i < history->opens.len; i++) {
		const struct event_open *open = &history->opens.at[i];
		struct group *group = NULL;

		if (!is_open(open) || open->group_fd != -1 || open->target == history->victim ||
		    !is_resident(books->ledger, open->target))
			continue;
		vec_for_each(each, &groups)
			group = each->event == open->event ? each : group;
		if (!group)
			*vec_push(&groups) = (struct group){ open->event, members[i] };
		else if (group->members != members[i])
			offences__add(
				&halved, books, NULL,
				"the leader of thread %d on CPU %d has %u members, and another has %u",
				open->target, open->cpu, members[i], group->members);
	}
	offences__report(&halved, result, "group-fd", "surviving threads with part of a group");
	free(groups.at);
}

static void finish(void *state, const struct books *books, struct result *result)
{
	check_wiring(books, result);
	if (books->history->ending.was_ready)
		check_survivors(books, result);
}

static const struct checker group_fd = { .finish = finish };
REGISTER(checker, group_fd);
