// SPDX-License-Identifier: GPL-2.0-only
#include "run/cache/inventory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "run/cache/root.h"

#define PARTIAL "(\\.partial[.0-9]*)?"
#define DIGEST "^[0-9a-f]{16}" PARTIAL "$"
#define LONGEST_ABOUT 200

/* A name alone proves nothing, since the cache may have been pointed at any folder. */
static bool has(const char *path, const char *suffix)
{
	char *whole __free = xasprintf("%s%s", path, suffix);

	return !access(whole, F_OK);
}

/* The scripts lock an entry before they begin it, and label most. */
static bool is_of_scripts(const char *path)
{
	const char *name = strrchr(path, '/');
	char *entry __free = xasprintf("%.*s", (int)(strchrnul(name, '.') - path), path);

	return has(entry, ".lock") || has(path, "/.about");
}

static bool is_kernel(const char *path)
{
	struct strv names __strv = {};

	dir__list(path, &names);
	strv_for_each(name, &names) {
		if (!text__matches(name, "^(image|modules|config)$"))
			return false;
	}
	return strstr(basename(path), ".partial") || (has(path, "/image") && has(path, "/modules"));
}

static bool is_apt(const char *path)
{
	return has(path, "/apt.conf") && has(path, "/sources") && has(path, "/lists");
}

static bool is_unpacked(const char *path)
{
	return has(path, "/scripts/lib") || has(path, "/ci/lib");
}

static const struct kind {
	const char *name, *folder;
	const char *entries; /* a pattern */
	bool (*is_ours)(const char *path);
	const char *about; /* of one that has no ".about" to say it; NULL for its name */
} kinds[] = {
	{ "perf", "perf", DIGEST, is_of_scripts, "a built perf" },
	{ "objects", "work", DIGEST, is_of_scripts, "for the next build" },
	{ "source", "source", DIGEST, is_of_scripts, "kernel source" },
	{ "kernel", "vm", "^(kernel-.*-[0-9a-f]{8}" PARTIAL "|partial)$", is_kernel },
	{ "bisection", "bisect", DIGEST, is_of_scripts, "unfinished" },
	{ "comparison", "compare", DIGEST, is_of_scripts, "unfinished" },
	{ "lists", ".", "^apt" PARTIAL "$", is_apt, "of the packages in Debian's other suites" },
	{ "sysroot", "sysroot", DIGEST, is_of_scripts, "for ci/cross" },
	{ "scripts", "scripts", DIGEST, is_unpacked, "unpacked from a perftorture" },
};

static char *describe(const struct kind *kind, const char *path)
{
	char *note __free = xasprintf("%s/.about", path);
	char *text __free = file__read(note, LONGEST_ABOUT, NULL);

	if (strstr(basename(path), "partial"))
		return xstrdup("being made, or left unfinished");
	if (text)
		text__trim(text);
	return text__printable(text ? text : kind->about ? kind->about : basename(path));
}

static void list_kind(cache_entry_list *entries, const struct kind *kind)
{
	char *folder __free = xasprintf("%s/%s", cache__root(), kind->folder);
	struct strv names __strv = {};

	dir__list(folder, &names);
	strv_for_each(name, &names) {
		char *path __free = xasprintf("%s/%s", folder, name);
		struct stat status;

		if (text__matches(name, kind->entries) && !lstat(path, &status) &&
		    S_ISDIR(status.st_mode) && kind->is_ours(path))
			*vec_push(entries) =
				(struct cache_entry){ kind->name, xstrdup(path),
						      describe(kind, path), dir__bytes(path),
						      status.st_mtime };
	}
}

void cache__list(cache_entry_list *entries)
{
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		list_kind(entries, &kinds[i]);
}

bool cache__seize(void)
{
	char *path __free = xasprintf("%s/" CACHE_LOCK, cache__root());
	int fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);

	return fd < 0 || !flock(fd, LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK;
}

/* A version of a guest's kernel is a link to the release that it stood for. */
static void remove_links_to(const char *path)
{
	char *folder __free = xasprintf("%.*s", (int)(strrchr(path, '/') - path), path);
	struct strv names __strv = {};

	dir__list(folder, &names);
	strv_for_each(name, &names) {
		char *link __free = xasprintf("%s/%s", folder, name), target[NAME_MAX + 1] = "";

		if (readlink(link, target, NAME_MAX) > 0 && streq(target, basename(path)))
			unlink(link);
	}
}

/* An entry that exists must be whole, so it takes the name of an unfinished one before it goes. */
int cache_entry__remove(const struct cache_entry *entry)
{
	char *lock __free = xasprintf("%s.lock", entry->path);
	char *doomed __free = strstr(basename(entry->path), "partial") ?
				      xstrdup(entry->path) :
				      xasprintf("%s.partial.%d", entry->path, getpid());
	int err;

	if (rename(entry->path, doomed))
		return -errno;
	remove_links_to(entry->path);
	err = dir__remove(doomed);
	if (!err && !dir__bytes(lock))
		unlink(lock);
	return err;
}

void cache_entries__free(cache_entry_list *entries)
{
	vec_for_each(entry, entries) {
		free(entry->path);
		free(entry->about);
	}
	free(entries->at);
}
