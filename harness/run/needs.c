// SPDX-License-Identifier: GPL-2.0-only
#include "run/needs.h"

#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

#include "recorder/reference.h"
#include "reference/reference.h"
#include "stage/bearer.h"
#include "util/clock.h"
#include "util/file.h"
#include "workloads/kvm_probe.h"

#define PARANOID "/proc/sys/kernel/perf_event_paranoid"

#define WANTED(name) static bool name(const struct setup *setup, const struct settings *settings)
#define LACK(name) static const char *name(const struct need *need, const struct settings *settings)

static __printf(1, 2) const char *lasting(const char *fmt, ...)
{
	char text[512];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	return text__keep(text);
}

WANTED(always)
{
	return true;
}

LACK(lacks_perf_events)
{
	int fd __close = bearer__open("page-faults", 0, -1, NULL);

	if (fd == -EACCES && file__read_long(PARANOID, 2) > 2)
		return lasting(
			"perf_event_paranoid is %ld; run as root, or with --vm, or: sudo sysctl kernel.perf_event_paranoid=2",
			file__read_long(PARANOID, 2));
	return fd < 0 ? lasting("perf_event_open fails here (%s); run with --vm", strerror(-fd)) :
			NULL;
}

WANTED(wants_perf)
{
	return setup->plan.is_perf;
}

LACK(lacks_perf)
{
	return settings->perf.path ? NULL :
				     "perf is not on PATH; run 'make setup', or give --perf PATH";
}

WANTED(wants_libperf)
{
	return reference__is(setup->plan.recorder);
}

LACK(lacks_libperf)
{
	return reference__lack();
}

WANTED(wants_tracepoints)
{
	return bearer__of(setup->carrier)->tracepoint;
}

/* The counter stays open: enabling a tracepoint anew for each case would cost a grace period. */
LACK(lacks_tracepoints)
{
	int fd = bearer__open(bearer__of(CARRIER_SYSCALL)->event, 0, -1, NULL);

	if (fd < 0 && geteuid())
		return "tracepoints need root; run with sudo, or with --vm";
	if (fd < 0)
		return lasting(
			"raw_syscalls:sys_enter cannot be opened (%s); tracefs and CONFIG_FTRACE are needed, or run with --vm",
			strerror(-fd));
	return perf_tool__lacks(&settings->perf, "libtraceevent") && !settings->recorder ?
		       "this perf was built without libtraceevent; ci/build-perf builds one with it" :
		       NULL;
}

WANTED(wants_kvm)
{
	return setup->carrier == CARRIER_PORT || setup->carrier == CARRIER_NESTED;
}

WANTED(wants_nesting)
{
	return setup->carrier == CARRIER_NESTED;
}

LACK(lacks_guests)
{
	enum carrier carrier = streq(need->name, "kvm") ? CARRIER_PORT : CARRIER_NESTED;
	const char *why = kvm__lacks(carrier);

	if (!why && tracefs__id(bearer__of(carrier)->event) == -ENOENT && !geteuid())
		why = lasting("the kernel has no tracepoint %s", bearer__of(carrier)->event);
	return why ? lasting("%s; run with --vm", why) : NULL;
}

WANTED(wants_kvm_exits)
{
	return setup->plan.recorder->needs_kvm_exits;
}

/* A paravirtual KVM runs guests, yet never fires these. So we run one, and count. */
LACK(lacks_kvm_exits)
{
	int fd __close = bearer__open("kvm:kvm_exit", 0, -1, NULL);
	struct spawn spawn __spawn = {};
	u64 exits = 0;

	strv__add(&spawn.argv, file__self());
	strv__split(&spawn.argv, "workload exitflood --threads 1 --events 1");
	if (fd >= 0 && !child__run(&spawn, deadline__in(30), NULL) &&
	    read(fd, &exits, sizeof(exits)) > 0 && exits)
		return NULL;
	return "kvm:kvm_exit cannot be counted here, or never fires; run with --vm";
}

WANTED(wants_intrusion)
{
	return setup__is_intrusive(setup);
}

LACK(lacks_permission)
{
	if (!settings->intrusive)
		return "it records or changes the whole machine; run with --vm, or allow it with --intrusive";
	return geteuid() ? "intrusive cases need root; run with sudo, or with --vm" : NULL;
}

WANTED(wants_malloc_check)
{
	return setup->scenario.heap_check && !settings->perf.sanitized;
}

LACK(lacks_malloc_check)
{
	struct spawn spawn __spawn = {};
	char *said __free = NULL;

	strv__add(&spawn.argv, "true");
	strv__add(&spawn.env, "LD_PRELOAD=" MALLOC_CHECK_LIBRARY);
	child__run(&spawn, deadline__in(30), &said);
	return *said ? "glibc's " MALLOC_CHECK_LIBRARY
		       " is missing; on Fedora: sudo dnf install glibc-utils" :
		       NULL;
}

WANTED(wants_noise)
{
	return settings->noise;
}

LACK(lacks_stress_ng)
{
	char *path __free = file__which("stress-ng");

	return path ? NULL : "--noise needs stress-ng; run 'make setup'";
}

LACK(lacks_feature)
{
	if (!perf_tool__lacks(&settings->perf, need->name))
		return NULL;
	return lasting("this perf was built without %s; ci/build-perf builds one with it",
		       need->name);
}

const struct need needs[] = {
	{ "perf-events", "perf_event_open() on one's own tasks", always, lacks_perf_events },
	{ "perf", "a perf to test", wants_perf, lacks_perf },
	{ "libperf", "the reference recorder, blame and selftest", wants_libperf, lacks_libperf },
	{ "tracepoints", "stamps in system calls and guest exits", wants_tracepoints,
	  lacks_tracepoints },
	{ "kvm", "the workload exitflood", wants_kvm, lacks_guests },
	{ "kvm-exits", "perf kvm stat", wants_kvm_exits, lacks_kvm_exits },
	{ "nested-kvm", "floods of nested exits", wants_nesting, lacks_guests },
	{ "intrusive", "system-wide recording, CPU hotplug, sysctls", wants_intrusion,
	  lacks_permission },
	{ "malloc-check", "glibc's heap checking", wants_malloc_check, lacks_malloc_check },
	{ "stress-ng", "--noise", wants_noise, lacks_stress_ng },
	{ "zstd", "perf record -z", NULL, lacks_feature },
	{ "aio", "perf record --aio", NULL, lacks_feature },
	{ "dwarf", "perf record --call-graph dwarf", NULL, lacks_feature },
	{},
};

bool need__wanted(const struct need *need, const struct setup *setup,
		  const struct settings *settings)
{
	return need->wanted ? need->wanted(setup, settings) :
			      strv__has(&setup->plan.features, need->name);
}

const char *need__lack(const struct need *need, const struct settings *settings)
{
	static const char *lacks[ARRAY_SIZE(needs)];
	static bool probed[ARRAY_SIZE(needs)];
	size_t index = (size_t)(need - needs);

	if (!probed[index])
		lacks[index] = need->lack(need, settings);
	probed[index] = true;
	return lacks[index];
}

const char *needs__lack(const char *name, const struct settings *settings)
{
	const struct need *need = needs;

	while (!streq(need->name, name))
		need++;
	return need__lack(need, settings);
}

const char *needs__unmet(const struct setup *setup, const struct settings *settings)
{
	for (const struct need *need = needs; need->name; need++) {
		if (need__wanted(need, setup, settings) && need__lack(need, settings))
			return need__lack(need, settings);
	}
	return NULL;
}
