// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/supervisor.h"
#include "base/version.h"
#include "tools/perf/trial.h"

#define SAID_LIMIT (1 << 16)
#define RECORD "record -N --no-bpf-event -o /dev/null "

/* Under -vv, perf prints the attributes of each event that it tries to open. */
static bool shows(const char *path, const char *arguments, const char *pattern)
{
	char *said __free = NULL;

	perf_tool__ask(path, arguments, &said);
	return text__matches(said, pattern);
}

static bool writes_lost_totals(const char *path)
{
	return shows(path, RECORD "-vv -B -e page-faults:u true", "^ *read_format .*LOST");
}

static bool defers_callchains(const char *path)
{
	return shows(path, RECORD "-vv -B --call-graph fp,defer -e page-faults:u true",
		     "^ *defer_callchain +1");
}

static bool puts_build_ids_in_maps(const char *path)
{
	return shows(path, RECORD "-vv -e page-faults:u true", "^ *build_id +1");
}

/* One that looks for a user's tasks lets -p override -u. Neither kind records any other task. */
static bool filters_users(const char *path)
{
	char *arguments __free = xasprintf(RECORD "-B -e dummy:u -u no/user -p %d true", getpid());

	return shows(path, arguments, "Invalid User");
}

struct pinging {
	struct child child;
	char *path; /* of all that it prints, its answers among that */
	unsigned int answers;
};

static bool is_enabled(void *context)
{
	struct pinging *pinging = context;
	bool ended = child__wait(&pinging->child, 0);
	size_t size = 0;
	char *said __free = file__read(pinging->path, SAID_LIMIT, &size);

	pinging->answers = 0;
	for (size_t at = 0; said && at < size; at++)
		pinging->answers += starts_with(said + at, "ack\n");
	return ended || (said && memmem(said, size, "Events enabled", strlen("Events enabled")));
}

/* Every perf answers "enable" and then says so, by when it has dealt with the ping before it. */
static bool takes_pings(const char *path)
{
	int said __close = memfd_create("said", MFD_CLOEXEC), ends[2];
	char *said_path __free = xasprintf("/proc/self/fd/%d", said);
	char *arguments __free = NULL;
	struct pinging pinging = { .path = said_path };
	struct spawn spawn __spawn = { .out = said, .err = said };

	if (said < 0 || pipe2(ends, O_CLOEXEC))
		return false;
	spawn.keep[0] = ends[0];
	arguments = xasprintf(RECORD "-B -e dummy:u -p %d --control fd:%d,1", getpid(), ends[0]);
	perf_tool__prepare(&spawn, path, arguments);
	dprintf(ends[1], "ping\nenable\n");
	if (!child__spawn(&pinging.child, &spawn))
		deadline__await(deadline__in(PERF_ANSWER_SECONDS), is_enabled, &pinging);
	child__kill(&pinging.child);
	close(ends[0]);
	close(ends[1]);
	return pinging.answers > 1;
}

static const struct {
	const char *since;
	bool (*shows)(const char *path);
} traits[PERF_TRAITS] = {
	[TAKES_PINGS] = { "5.12", takes_pings },
	[WRITES_LOST_TOTALS] = { "6.1", writes_lost_totals },
	[DEFERS_CALLCHAINS] = { "6.19", defers_callchains },
	[FILTERS_USERS] = { "6.17", filters_users },
	[PUTS_BUILD_IDS_IN_MAPS] = { "6.16", puts_build_ids_in_maps },
};

bool perf_tool__has(const struct perf_tool *perf, enum perf_trait trait)
{
	static VEC(struct answer {
		const struct perf_tool *perf;
		enum perf_trait trait;
		bool has;
	}) answers;
	bool has;

	/* What gives no version may be no perf at all, and is asked nothing further. */
	if (!perf || !*perf->version)
		return false;
	vec_for_each(answer, &answers) {
		if (answer->perf == perf && answer->trait == trait)
			return answer->has;
	}
	has = version__at_least(perf->version, traits[trait].since) ||
	      traits[trait].shows(perf->path);
	*vec_push(&answers) = (struct answer){ perf, trait, has };
	return has;
}

/* Each case is a process of its own, so the answer is kept in a file. */
const char *perf__usual_messages(const char *path)
{
	char *kept __free = xasprintf("%s/usual-messages", supervisor__scratch());
	char *draft __free = xasprintf("%s.%d", kept, getpid());
	char *said __free = file__read(kept, SAID_LIMIT, NULL);

	if (said)
		return text__keep(said);
	/* With the kernel's share of the event, where that is allowed, for what it says of symbols.
	 */
	if (perf_tool__ask(path, RECORD "-B -e page-faults true", &said))
		return "";
	if (!file__write(draft, said))
		rename(draft, kept);
	return text__keep(said);
}
