// SPDX-License-Identifier: GPL-2.0-only
#include "vm/kernel.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/file.h"
#include "vm/arch.h"
#include "vm/cache.h"
#include "vm/distro.h"
#include "vm/kconfig.h"
#include "vm/kit.h"
#include "vm/modules.h"

#define DEB_MAGIC "!<arch>\ndebian-binary"

/* Makes the cache's entry, with the lock held and an empty folder to work in. */
typedef int (*maker)(const char *source, const char *work, const char *entry, char **error);

static char *cache_entry(const char *key)
{
	char *name __free = xasprintf("kernel-%s-%s-%08x", key, arch__host()->name,
				      (u32)modules__fingerprint());

	return cache__path(name);
}

/* An entry appears whole or not at all, so that reading it takes no lock. */
static int publish(const char *root, const char *entry, char **error)
{
	char *draft __free = cache__path("draft");
	int err;

	dir__remove(draft);
	err = kit__from_root(root, draft, error);
	if (!err && rename(draft, entry))
		err = fail_with(error, -EIO, "cannot make %s: %m", entry);
	dir__remove(draft);
	return err;
}

static int make_from_deb(const char *deb, const char *work, const char *entry, char **error)
{
	int err = distro__unpack(deb, work, error);

	return err ? err : publish(work, entry, error);
}

static int fetch(const struct distro_kernel *kernel, const char *work, const char *entry,
		 char **error)
{
	char *root __free = xasprintf("%s/root", work);
	int err;

	complain("fetching Linux %s for guests; this is done once", kernel->release);
	err = distro__fetch(kernel, work, root, error);
	return err ? err : publish(root, entry, error);
}

/* The entry for a version is a link to that of the release which it first stood for. */
static int make_from_apt(const char *version, const char *work, const char *entry, char **error)
{
	struct distro_kernel kernel __attribute__((cleanup(distro_kernel__free))) = {};
	int err = distro__choose(version, work, &kernel, error);
	char *exact __free = err ? NULL : cache_entry(kernel.release);

	if (!err && access(exact, F_OK))
		err = fetch(&kernel, work, exact, error);
	if (err || streq(exact, entry))
		return err;
	unlink(entry);
	if (symlink(strrchr(exact, '/') + 1, entry))
		return fail_with(error, -EIO, "cannot make %s: %m", entry);
	return 0;
}

static int ensure(const char *entry, maker make, const char *source, const char *work, char **error)
{
	char *litter __free = xasprintf("%s/unpacked", work);
	int lock __close = -1;
	int err;

	if (!access(entry, F_OK))
		return 0;
	lock = cache__lock(error);
	if (lock < 0)
		return lock;
	if (!access(entry, F_OK))
		return 0;
	if (mkdir(litter, 0777))
		return fail_with(error, -EIO, "cannot make %s: %m", litter);
	err = make(source, litter, entry, error);
	dir__remove(litter);
	return err;
}

static bool is_deb(const char *path)
{
	char *head __free = file__read(path, strlen(DEB_MAGIC), NULL);

	return streq(head, DEB_MAGIC);
}

static char *deb_entry(const struct stat *deb)
{
	u64 changed = (u64)deb->st_ctim.tv_sec * 1000000000 + (u64)deb->st_ctim.tv_nsec;
	u64 identity = mix64(mix64(mix64(changed) + deb->st_ino) + (u64)deb->st_size);
	char *key __free = xasprintf("deb-%016" PRIx64, identity);

	return cache_entry(key);
}

static int from_path(const char *name, const char *work, char **kit, char **error)
{
	char *path __free = realpath(name, NULL);
	struct stat status;

	if (!path || stat(path, &status))
		return fail_with(
			error, -EINVAL,
			"%m; name a built tree, an image, a .deb or a version such as 6.12");
	if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
		return fail_with(error, -EINVAL, "it is neither a file nor a folder");
	if (is_deb(path)) {
		*kit = deb_entry(&status);
		return ensure(*kit, make_from_deb, path, work, error);
	}
	*kit = xasprintf("%s/kit", work);
	return S_ISDIR(status.st_mode) ? kit__from_tree(path, *kit, error) :
					 kit__from_image(path, *kit, error);
}

/* A file or folder of that name comes first. */
static bool is_version(const char *name)
{
	return isdigit((u8)name[0]) && !strchr(name, '/') && access(name, F_OK);
}

static void warn_of_lacks(const char *kit)
{
	char *path __free = xasprintf("%s/config", kit);
	char *config __free = file__read(path, KCONFIG_LIMIT, NULL);
	struct strv missing __strv = {};
	char *list __free = NULL;

	if (config)
		kconfig__missing(config, "cases", &missing);
	if (!missing.len)
		return;
	list = strv__join(&missing, ", ");
	complain("the guest's kernel lacks %s, which some cases need", list);
}

int kernel__blame(const char *name, int err, char **error)
{
	char *reason __free = *error;
	char *shown __free = text__printable(name ? name : "");

	*error = name ? xasprintf("kernel '%s': %s", shown, reason) :
			xasprintf("the distribution's kernel: %s", reason);
	return err;
}

int kernel__resolve(const char *name, const char *work, char **kit, char **error)
{
	int err;

	if (!name || is_version(name)) {
		*kit = cache_entry(name ? name : "default");
		err = ensure(*kit, make_from_apt, name, work, error);
	} else {
		err = from_path(name, work, kit, error);
	}
	if (err)
		return kernel__blame(name, err, error);
	warn_of_lacks(*kit);
	return 0;
}
