// SPDX-License-Identifier: GPL-2.0-only
#include "vm/modules.h"

#include <errno.h>
#include <unistd.h>

#include "util/file.h"
#include "vm/kconfig.h"
#include "vm/tool.h"

#define ORDER_LIMIT (16 << 20)
#define MODULE_LIMIT (1 << 30)

static const struct {
	const char *name, *option;
	bool essential;
} wanted[] = {
	{ "virtio_pci", "CONFIG_VIRTIO_PCI", true },
	{ "9pnet_virtio", "CONFIG_NET_9P_VIRTIO", true },
	{ "9p", "CONFIG_9P_FS", true },
	{ "overlay", "CONFIG_OVERLAY_FS", false },
	{ "kvm_amd", "CONFIG_KVM_AMD", false },
	{ "kvm_intel", "CONFIG_KVM_INTEL", false },
};

static const struct {
	const char *suffix, *program, *option;
} packings[] = {
	{ ".ko", "cat", "--" },
	{ ".ko.xz", "xz", "-dc" },
	{ ".ko.zst", "zstd", "-dc" },
	{ ".ko.gz", "gzip", "-dc" },
};

struct gathering {
	const char *from, *to;
	struct strv stems; /* of every module that was built: its path without a suffix */
	struct strv seen;
	unsigned int gathered;
};

u64 modules__fingerprint(void)
{
	u64 hash = 0;

	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		for (const char *letter = wanted[i].name; *letter; letter++)
			hash = mix64(hash + (u8)*letter);
	}
	return hash;
}

static void read_order(struct gathering *gathering)
{
	char *path __free = xasprintf("%s/modules.order", gathering->from);
	char *order __free = file__read(path, ORDER_LIMIT, NULL);

	for (char *rest = order, *line; (line = strsep(&rest, "\n"));) {
		char *dot = strrchr(line, '.');

		if (dot)
			strv__addf(&gathering->stems, "%s/%.*s", gathering->from, (int)(dot - line),
				   line);
	}
}

static const char *find_stem(const struct gathering *gathering, const char *name)
{
	strv_for_each(stem, &gathering->stems) {
		char *candidate __free = text__replace(strrchr(stem, '/') + 1, "-", "_");

		if (streq(candidate, name))
			return stem;
	}
	return NULL;
}

static int unpack(const char *stem, const char *target, char **error)
{
	for (size_t i = 0; stem && i < ARRAY_SIZE(packings); i++) {
		char *path __free = xasprintf("%s%s", stem, packings[i].suffix);
		const char *argv[] = { packings[i].program, packings[i].option, path, NULL };

		if (!access(path, F_OK))
			return tool__run(argv, NULL, target, error);
	}
	return -ENOENT;
}

/* .modinfo is a run of NUL-terminated settings, one of them "depends=NAME,NAME". */
static void read_dependencies(const char *path, struct strv *names)
{
	static const char key[] = "\0depends=";
	size_t size = 0;
	char *module __free = file__read(path, MODULE_LIMIT, &size);
	const char *setting = module ? memmem(module, size, key, sizeof(key) - 1) : NULL;
	char *list __free = text__replace(setting ? setting + sizeof(key) - 1 : "", "-", "_");

	for (char *rest = list, *name; (name = strsep(&rest, ","));) {
		if (*name && !strchr(name, '/'))
			strv__add(names, name);
	}
}

/* -ENOENT, with no message, if it or a dependency was not built. */
static int gather(struct gathering *gathering, const char *name, char **error)
{
	char *unordered __free = xasprintf("%s/%s", gathering->to, name);
	char *ordered __free = NULL;
	struct strv dependencies __strv = {};
	int err;

	if (strv__has(&gathering->seen, name))
		return 0;
	strv__add(&gathering->seen, name);
	err = unpack(find_stem(gathering, name), unordered, error);
	if (!err)
		read_dependencies(unordered, &dependencies);
	for (size_t i = 0; !err && i < dependencies.len; i++)
		err = gather(gathering, dependencies.at[i], error);
	if (err) {
		unlink(unordered);
		return err;
	}
	ordered = xasprintf("%s/%02u-%s", gathering->to, gathering->gathered++, name);
	return rename(unordered, ordered) ? fail_with(error, -EIO, "%s: %m", ordered) : 0;
}

static int gather_wanted(struct gathering *gathering, const char *config, char **error)
{
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		int err;

		if (config && kconfig__value(config, wanted[i].option) != 'm')
			continue;
		err = gather(gathering, wanted[i].name, error);
		if (err && err != -ENOENT)
			return err;
		if (err && config && wanted[i].essential)
			return fail_with(
				error, -EINVAL,
				"it has %s=m, but module %s or one that it needs is missing; build the modules, or set the option to y",
				wanted[i].option, wanted[i].name);
		if (err && config)
			complain("the guest's kernel has %s=m, but module %s is missing",
				 wanted[i].option, wanted[i].name);
	}
	return 0;
}

int modules__gather(const char *from, const char *config, const char *to, char **error)
{
	struct gathering gathering = { .from = from, .to = to };
	int err = dir__make(to);

	if (err)
		return fail_with(error, -EIO, "cannot make %s: %s", to, strerror(-err));
	if (from)
		read_order(&gathering);
	err = gather_wanted(&gathering, config, error);
	strv__free(&gathering.stems);
	strv__free(&gathering.seen);
	return err;
}
