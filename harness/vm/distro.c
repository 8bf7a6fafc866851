// SPDX-License-Identifier: GPL-2.0-only
#include "vm/distro.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>

#include "util/file.h"
#include "vm/arch.h"
#include "vm/tool.h"

#define IMAGE_PREFIX "linux-image-"
#define LIST_LIMIT (64 << 20)

/* Some distributions split a kernel into several packages. */
static const char *const parts[] = { IMAGE_PREFIX, "linux-binary-", "linux-base-",
				     "linux-modules-" };

static int list_packages(const char *work, struct strv *packages, char **error)
{
	const char *argv[] = { "apt-cache", "pkgnames", "linux-", NULL };
	char *apt __free = file__which(argv[0]);
	char *path __free = xasprintf("%s/packages", work);
	char *list __free = NULL;
	int err;

	if (!apt)
		return fail_with(error, -EINVAL,
				 "there is no apt to fetch it with; name a built tree or an image");
	err = tool__run(argv, NULL, path, error);
	if (err)
		return err;
	list = file__read(path, LIST_LIMIT, NULL);
	for (char *rest = list, *name; (name = strsep(&rest, "\n"));)
		strv__add(packages, name);
	return 0;
}

static int newest_first(const void *a, const void *b)
{
	return strverscmp(*(char *const *)b, *(char *const *)a);
}

/* Plain kernels only: cloud flavours lack 9p, and meta-packages are empty. */
static void list_releases(const struct strv *packages, struct strv *releases)
{
	char *pattern __free =
		xasprintf("^" IMAGE_PREFIX
			  "[0-9]+\\.[0-9]+\\.[0-9]+(-[0-9]+)?(\\+[a-z0-9.+]+)?-(%s|generic)$",
			  arch__host()->debian);
	regex_t plain;

	if (regcomp(&plain, pattern, REG_EXTENDED | REG_NOSUB))
		die(EXIT_BROKEN, "cannot compile %s", pattern);
	strv_for_each(package, packages) {
		if (!regexec(&plain, package, 0, NULL, 0))
			strv__add(releases, package + strlen(IMAGE_PREFIX));
	}
	regfree(&plain);
	if (releases->len)
		qsort(releases->at, releases->len, sizeof(*releases->at), newest_first);
}

static const char *first_of_version(const struct strv *releases, const char *version)
{
	strv_for_each(release, releases) {
		if (!version ||
		    (starts_with(release, version) && !isalnum((u8)release[strlen(version)])))
			return release;
	}
	return NULL;
}

static int say_what_is_offered(const struct strv *releases, char **error)
{
	struct strv series __strv = {};
	char *list __free = NULL;

	strv_for_each(release, releases) {
		char *version __free = xstrdup(release);

		*strchrnul(strchrnul(version, '.') + 1, '.') = '\0';
		if (!strv__has(&series, version))
			strv__add(&series, version);
	}
	if (!series.len)
		return fail_with(error, -EINVAL, "apt knows of no kernel; run apt-get update");
	list = strv__join(&series, ", ");
	return fail_with(error, -EINVAL, "apt offers no such version, only %s", list);
}

int distro__choose(const char *version, const char *work, struct distro_kernel *kernel,
		   char **error)
{
	struct strv packages __strv = {}, releases __strv = {};
	int err = list_packages(work, &packages, error);
	const char *release;

	if (err)
		return err;
	list_releases(&packages, &releases);
	release = first_of_version(&releases, version);
	if (!release)
		return say_what_is_offered(&releases, error);
	kernel->release = xstrdup(release);
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++) {
		char *package __free = xasprintf("%s%s", parts[i], release);

		if (strv__has(&packages, package))
			strv__add(&kernel->packages, package);
	}
	return 0;
}

int distro__unpack(const char *deb, const char *root, char **error)
{
	const char *argv[] = { "dpkg-deb", "-x", deb, root, NULL };

	return tool__run(argv, NULL, NULL, error);
}

static int download(const char *package, const char *work, char **error)
{
	const char *argv[] = { "apt-get", "-qq", "download", package, NULL };
	int err = tool__run(argv, work, NULL, error);

	if (err == -EINVAL)
		text__append(error, "; apt-get update may help");
	return err;
}

int distro__fetch(const struct distro_kernel *kernel, const char *work, const char *root,
		  char **error)
{
	struct strv names __strv = {};
	int err = 0;

	for (size_t i = 0; !err && i < kernel->packages.len; i++)
		err = download(kernel->packages.at[i], work, error);
	dir__list(work, &names);
	for (size_t i = 0; !err && i < names.len; i++) {
		char *deb __free = xasprintf("%s/%s", work, names.at[i]);

		if (streq(strrchr(deb, '.'), ".deb"))
			err = distro__unpack(deb, root, error);
	}
	return err;
}

void distro_kernel__free(struct distro_kernel *kernel)
{
	free(kernel->release);
	strv__free(&kernel->packages);
}
