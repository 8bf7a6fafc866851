// SPDX-License-Identifier: GPL-2.0-only
#include <endian.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "evidence/evidence.h"

#define SEAL "checksums"
#define SEAL_LIMIT (16 << 20)
#define BLOCK_WORDS 8192

/* "CHECKSUM SIZE NAME". Only a plain file is read: a link or a pipe could have no end. */
static void add_file(struct strv *lines, const char *path, const char *name)
{
	char *printable __free = text__printable(name);
	struct stat status;
	FILE *in = !lstat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
	u64 block[BLOCK_WORDS] = {}, sum = 0, size = 0;

	for (size_t got; in && (got = fread(block, 1, sizeof(block), in)); size += got) {
		for (size_t i = 0; i < howmany(got, sizeof(*block)); i++)
			sum = mix64(sum + le64toh(block[i])) + 1;
	}
	if (in)
		fclose(in);
	strv__addf(lines, "%016" PRIx64 " %" PRId64 " %s", sum, in ? (s64)size : -1, printable);
}

static void find_named(const char *dir, const char *name, struct strv *paths)
{
	char *path __free = xasprintf("%s/%s", dir, name);

	dir__find(path, paths);
}

static void find_own_files(const char *dir, struct strv *paths)
{
	find_named(dir, EVIDENCE_LOG, paths);
	find_named(dir, EVIDENCE_LEDGER, paths);
	find_named(dir, EVIDENCE_KNOWN_EPOCH, paths);
	find_named(dir, EVIDENCE_TAP, paths);
}

static void find_sources(const char *dir, struct strv *paths)
{
	struct evidence evidence __evidence = {};
	char *error __free = NULL;

	if (evidence__load(&evidence, dir, &error))
		return;
	vec_for_each(source, &evidence.source) {
		if (source->path)
			find_named(dir, source->path, paths);
	}
	vec_for_each(reader, &evidence.reader) {
		if (reader->printed)
			find_named(dir, reader->printed, paths);
	}
}

/* A file, and the folders between it and dir. A recorder keeps both to itself. */
static void share(const char *dir, char *path)
{
	mode_t mask = umask(0);
	struct stat status;

	umask(mask);
	while (strlen(path) > strlen(dir) && !lstat(path, &status)) {
		if (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 1))
			chmod(path, (S_ISDIR(status.st_mode) ? 0777 : 0666) & ~mask);
		*strrchr(path, '/') = '\0';
	}
}

int evidence__take_in(const char *dir)
{
	struct strv paths __strv = {};
	mode_t mask = umask(077);
	int err = 0;

	find_sources(dir, &paths);
	strv_for_each(path, &paths) {
		char *theirs __free = realpath(path, NULL);
		struct stat status;

		if (err || lstat(path, &status) || !S_ISLNK(status.st_mode))
			continue;
		err = !theirs || unlink(path) ? -errno : dir__copy(theirs, path);
	}
	umask(mask);
	return err;
}

int evidence__seal(const char *dir, bool shared)
{
	char *seal __free = xasprintf("%s/" SEAL, dir), *text __free = NULL;
	struct strv paths __strv = {}, lines __strv = {};

	find_own_files(dir, &paths);
	find_sources(dir, &paths);
	strv_for_each(path, &paths) {
		add_file(&lines, path, path + strlen(dir) + 1);
		if (shared)
			share(dir, path);
	}
	strv__add(&lines, "");
	text = strv__join(&lines, "\n");
	return file__write(seal, text);
}

/* Holds the files that are found against the seal's next lines, and uses those up. */
static int compare(const char *dir, void (*find)(const char *dir, struct strv *paths), char **seal,
		   char **error)
{
	struct strv paths __strv = {}, lines __strv = {};

	find(dir, &paths);
	strv_for_each(path, &paths) {
		const char *expected = *seal ? strsep(seal, "\n") : "",
			   *name = strrchr(expected, ' ');

		add_file(&lines, path, path + strlen(dir) + 1);
		if (access(path, R_OK))
			return fail_with(error, -EINVAL, "cannot read %s: %m", path);
		if (!streq(lines.at[lines.len - 1], expected) || strstr(expected, " -1 "))
			return fail_with(error, -EINVAL, "%s: %s is missing, cut short or damaged",
					 dir, name ? name + 1 : SEAL);
	}
	return 0;
}

int evidence__check_seal(const char *dir, char **error)
{
	char *path __free = xasprintf("%s/" SEAL, dir),
		   *old __free = xasprintf("%s/" EVIDENCE_LOG, dir);
	char *scenario __free = xasprintf("%s/scenario.ini", dir), *seal __free = NULL, *rest;
	struct evidence evidence __evidence = {};
	struct stat status;
	int err;

	if (access(old, F_OK) && access(path, F_OK) && !access(scenario, F_OK))
		return fail_with(
			error, -EINVAL,
			"%s has no " EVIDENCE_LOG
			", so it may be from an older perftorture; run it again with: perftorture replay %s",
			dir, scenario);
	errno = EINVAL;
	rest = seal = !stat(path, &status) && S_ISREG(status.st_mode) ?
			      file__read(path, SEAL_LIMIT, NULL) :
			      NULL;
	if (!seal)
		return fail_with(error, -EINVAL,
				 "%s is not the whole folder of one case: cannot read %s: %m", dir,
				 path);
	/* The log names the sources, so it is trusted only once it has been checked itself. */
	err = compare(dir, find_own_files, &rest, error);
	if (!err)
		err = compare(dir, find_sources, &rest, error);
	if (err || !rest || !*rest)
		return err;
	/* A log that does not load names none, and that is the better error. */
	err = evidence__load(&evidence, dir, error);
	rest = strsep(&rest, "\n");
	return err ? err :
		     fail_with(error, -EINVAL, "%s: %s is missing", dir,
			       strrchr(rest, ' ') ? strrchr(rest, ' ') + 1 : rest);
}
