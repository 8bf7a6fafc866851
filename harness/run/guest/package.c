// SPDX-License-Identifier: GPL-2.0-only
/* A kernel's .deb and .rpm files. They are unpacked, never installed. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "run/guest/bootdir.h"
#include "run/guest/tool.h"

#define DEB_MAGIC "!<arch>\ndebian-binary"
#define RPM_MAGIC "\xed\xab\xee\xdb"

/* The files of one kernel have these names, followed by the same version. */
static const char part_names[] =
	"linux-base- linux-binary- linux-binary-unsigned- linux-image- linux-image-unsigned- "
	"linux-modules- kernel- kernel-core- kernel-modules- kernel-modules-core-";

static bool has_magic(const char *path, const char *magic)
{
	char *head __free = file__read(path, strlen(magic), NULL);

	return streq(head, magic);
}

bool package__is_one(const char *path)
{
	return has_magic(path, DEB_MAGIC) || has_magic(path, RPM_MAGIC);
}

void package__find_parts(const char *path, struct strv *paths)
{
	const char *file = strrchr(path, '/') + 1;
	const char *version = file + strcspn(file, "0123456789");
	char *name __free = xasprintf("%.*s", (int)(version - file), file);
	struct strv names __strv = {};

	strv__split(&names, part_names);
	if (!strv__has(&names, name)) {
		strv__add(paths, path);
		return;
	}
	strv_for_each(other, &names) {
		char *part __free = xasprintf("%.*s%s%s", (int)(file - path), path, other, version);

		if (!access(part, F_OK))
			strv__add(paths, part);
	}
}

u64 package__fingerprint(const struct strv *paths)
{
	u64 hash = 0;

	strv_for_each(path, paths) {
		struct stat file = {};

		stat(path, &file);
		hash = mix64(hash + (u64)file.st_ctim.tv_sec * 1000000000 +
			     (u64)file.st_ctim.tv_nsec);
		hash = mix64(mix64(hash + file.st_ino) + (u64)file.st_size);
	}
	return hash;
}

static int unpack(const char *path, const char *root)
{
	const char *deb[] = { "dpkg-deb", "-x", path, root, NULL };
	const char *rpm[] = { "bsdtar", "-x", "--no-same-owner", "-f", path, "-C", root, NULL };

	return tool__run(has_magic(path, RPM_MAGIC) ? rpm : deb, NULL);
}

int package__unpack(const struct strv *paths, const char *root)
{
	int err = mkdir(root, 0777) ? fail(-EIO, "cannot make %s: %m", root) : 0;

	for (size_t i = 0; !err && i < paths->len; i++)
		err = unpack(paths->at[i], root);
	return err;
}
