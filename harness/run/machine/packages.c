// SPDX-License-Identifier: GPL-2.0-only
/* The distribution, and the versions of those of its packages that bear on a result. */

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/child.h"
#include "run/machine/machine.h"

#define QUERY_SECONDS 20

/* Each query prints "ii NAME VERSION" for what is installed. {} is the kernel's release. */
static const struct manager {
	const char *query, *perf, *kernel, *guests, *libraries;
} managers[] = {
	{ "dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Version}\n'",
	  "linux-perf linux-tools-{}",
	  "linux-image-{} linux-image-{}-unsigned linux-image-unsigned-{} linux-binary-{}",
	  "qemu-system-common",
	  "libc6 libtraceevent1 libzstd1 libelf1 libelf1t64 libdw1 libdw1t64" },
	{ "rpm -q --qf 'ii %{NAME} %{VERSION}-%{RELEASE}\n'", "perf", "kernel-core-{}",
	  "qemu-common", "glibc libtraceevent libzstd elfutils-libelf elfutils-libs" },
};

char *packages__distribution(void)
{
	static const char *const files[] = { "/etc/os-release", "/usr/lib/os-release" };

	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		char *text __free = file__read(files[i], 1 << 16, NULL);
		char *line __free = text ? text__grep(text, "^PRETTY_NAME=") : NULL;
		struct strv words __strv = {};

		if (line && !strv__split(&words, strchr(line, '=') + 1) && words.len)
			return strv__join(&words, " ");
	}
	return NULL;
}

static void ask(const struct manager *manager, bool with_perf, bool in_guest, json_t *versions)
{
	char *names __free =
		xasprintf("%s %s %s", with_perf ? manager->perf : "",
			  in_guest ? manager->guests : manager->kernel, manager->libraries);
	char *filled __free = text__replace(names, "{}", machine__get()->kernel),
		     *said __free = NULL;
	struct spawn spawn __spawn = {};

	strv__split(&spawn.argv, manager->query);
	strv__split(&spawn.argv, filled);
	/* It fails if any one is not installed, and still lists the others. */
	child__run(&spawn, deadline__in(QUERY_SECONDS), &said);
	for (char *rest = said; rest;) {
		char name[128], version[128];

		if (sscanf(strsep(&rest, "\n"), "%*1[hi]i %127s %127s", name, version) == 2)
			json_object_set_new(versions, name, json_string(version));
	}
}

json_t *packages__versions(const char *perf, bool in_guest)
{
	bool with_perf = perf && text__matches(perf, "^(/usr)?/(bin|lib)/");
	json_t *versions = json_object();

	for (size_t i = 0; i < ARRAY_SIZE(managers) && !json_object_size(versions); i++)
		ask(&managers[i], with_perf, in_guest, versions);
	if (json_object_size(versions))
		return versions;
	json_decref(versions);
	return NULL;
}
