// SPDX-License-Identifier: GPL-2.0-only
#include "cache/inventory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cache/root.h"
#include "util/file.h"

#define DIGEST "^[0-9a-f]{16}(\\.partial[.0-9]*)?$"
#define LONGEST_ABOUT 200

static const struct kind {
	const char *name, *folder;
	const char *entries; /* a pattern */
	const char *about;   /* of one that has no ".about" to say it; NULL for its name */
	const char *proof;   /* a file that it must have, where its name says too little; or NULL */
} kinds[] = {
	{ "perf", "perf", DIGEST, "a built perf" },
	{ "objects", "work", DIGEST, "for the next build" },
	{ "source", "source", DIGEST, "kernel source" },
	{ "kernel", "vm", "^(kernel-.*-[0-9a-f]{8}|partial)$", NULL },
	{ "bisection", "bisect", DIGEST, "unfinished" },
	{ "comparison", "compare", DIGEST, "unfinished" },
	{ "lists", ".", "^apt(\\.partial)?$", "of the packages in Debian's other suites",
	  "apt.conf" },
	{ "sysroot", "sysroot", DIGEST, "for ci/cross" },
	{ "scripts", "scripts", DIGEST, "unpacked from a perftorture" },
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
		char *proof __free = xasprintf("%s/%s", path, kind->proof ? kind->proof : ".");
		struct stat status;

		if (text__matches(name, kind->entries) && !access(proof, F_OK) &&
		    !lstat(path, &status) && !S_ISLNK(status.st_mode))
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
static char *last_name(const struct cache_entry *entry)
{
	if (streq(entry->kind, "kernel"))
		return xasprintf("%s/vm/partial", cache__root());
	if (strstr(basename(entry->path), ".partial"))
		return xstrdup(entry->path);
	if (streq(entry->kind, "lists"))
		return xasprintf("%s.partial", entry->path);
	return xasprintf("%s.partial.%d", entry->path, getpid());
}

int cache_entry__remove(const struct cache_entry *entry)
{
	char *lock __free = xasprintf("%s.lock", entry->path), *doomed __free = last_name(entry);

	if (!streq(doomed, entry->path)) {
		dir__remove(doomed);
		if (rename(entry->path, doomed))
			return -errno;
	}
	remove_links_to(entry->path);
	unlink(lock);
	return access(doomed, F_OK) ? 0 : dir__remove(doomed);
}

void cache_entries__free(cache_entry_list *entries)
{
	vec_for_each(entry, entries) {
		free(entry->path);
		free(entry->about);
	}
	free(entries->at);
}
