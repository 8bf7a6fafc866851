// SPDX-License-Identifier: GPL-2.0-only
#include "vm/kit.h"

#include <errno.h>
#include <unistd.h>

#include "util/file.h"
#include "vm/arch.h"
#include "vm/kconfig.h"
#include "vm/modules.h"
#include "vm/tool.h"

#define INSTALLED_PREFIX "vmlinuz-"
/* Holds the magic number and, on x86, the text that the header points to. */
#define HEAD_SIZE 0x10400
#define X86_SETUP_START 0x200
#define X86_VERSION_POINTER 0x20e

static int check_image(const char *image, char **error)
{
	const struct arch *arch = arch__host();
	size_t size, len = strlen(arch->magic);
	char *head __free = file__read(image, HEAD_SIZE, &size);

	if (!head)
		return fail_with(error, -EINVAL, "cannot read %s: %m", image);
	if (size >= arch->magic_offset + len &&
	    !memcmp(head + arch->magic_offset, arch->magic, len))
		return 0;
	/* QEMU unpacks arm64's images itself, be they gzip or EFI zboot. */
	if (streq(arch->name, "aarch64") && size >= 8 &&
	    (starts_with(head, "\x1f\x8b") || starts_with(head + 4, "zimg")))
		return 0;
	return fail_with(error, -EINVAL, "it is neither a .deb nor an %s kernel image such as %s",
			 arch->name, arch->image);
}

static int check_config(const char *config, char **error)
{
	struct strv missing __strv = {};
	char *list __free = NULL;

	kconfig__missing(config, "boot", &missing);
	if (!missing.len)
		return 0;
	list = strv__join(&missing, ", ");
	return fail_with(error, -EINVAL, "it lacks %s, without which a guest cannot boot", list);
}

static int copy_into(const char *kit, const char *name, const char *source, char **error)
{
	const char *argv[] = { "cat", source, NULL };
	char *target __free = xasprintf("%s/%s", kit, name);

	return tool__run(argv, NULL, target, error);
}

/* The configuration and the modules need not exist. */
static int assemble(const char *image, const char *config_path, const char *modules,
		    const char *kit, char **error)
{
	char *config __free = file__read(config_path, KCONFIG_LIMIT, NULL);
	char *gathered __free = xasprintf("%s/modules", kit);
	int err = check_image(image, error);

	if (!err && config)
		err = check_config(config, error);
	if (!err)
		err = modules__gather(modules, config, gathered, error);
	if (!err && config)
		err = copy_into(kit, "config", config_path, error);
	return err ? err : copy_into(kit, "image", image, error);
}

int kit__from_tree(const char *tree, const char *kit, char **error)
{
	char *image __free = xasprintf("%s/%s", tree, arch__host()->image);
	char *config __free = xasprintf("%s/.config", tree);

	if (access(image, F_OK))
		return fail_with(error, -EINVAL, "it is not a built kernel tree: it has no %s",
				 arch__host()->image);
	return assemble(image, config, tree, kit, error);
}

/* From the image's header where that tells, else from its name. "" if neither does. */
static char *release_of(const char *image)
{
	const char *name = strrchr(image, '/') + 1;
	size_t size = 0;
	char *head __free = file__read(image, HEAD_SIZE, &size);
	u16 pointer = 0;

	if (streq(arch__host()->name, "x86_64") && size == HEAD_SIZE)
		memcpy(&pointer, head + X86_VERSION_POINTER, sizeof(pointer));
	if (pointer) {
		const char *version = head + X86_SETUP_START + pointer;

		return xasprintf("%.*s", (int)strcspn(version, " /"), version);
	}
	return xstrdup(starts_with(name, INSTALLED_PREFIX) ? name + strlen(INSTALLED_PREFIX) : "");
}

static char *installed_modules(const char *boot, const char *release)
{
	struct strv places __strv = {};

	strv__addf(&places, "%s/../lib/modules/%s", boot, release);
	strv__addf(&places, "%s/../usr/lib/modules/%s", boot, release);
	strv__addf(&places, "/lib/modules/%s", release);
	strv_for_each(place, &places) {
		if (!access(place, F_OK))
			return xstrdup(place);
	}
	return NULL;
}

static int from_installed_image(const char *image, const char *kit, char **error)
{
	char *boot __free = xasprintf("%.*s", (int)(strrchr(image, '/') - image), image);
	char *release __free = release_of(image);
	char *config __free = xasprintf("%s/config-%s", boot, release);
	char *modules __free = installed_modules(boot, release);

	return assemble(image, config, modules, kit, error);
}

int kit__from_image(const char *image, const char *kit, char **error)
{
	char *tree __free = xstrdup(image);
	size_t len = strlen(image), tail = strlen(arch__host()->image);

	if (len <= tail || !streq(image + len - tail, arch__host()->image))
		return from_installed_image(image, kit, error);
	tree[len - tail] = '\0';
	return kit__from_tree(tree, kit, error);
}

int kit__from_root(const char *root, const char *kit, char **error)
{
	char *boot __free = xasprintf("%s/boot", root);
	struct strv names __strv = {};

	dir__list(boot, &names);
	strv_for_each(name, &names) {
		char *image __free = xasprintf("%s/%s", boot, name);

		if (starts_with(name, INSTALLED_PREFIX))
			return from_installed_image(image, kit, error);
	}
	return fail_with(error, -EINVAL, "the package holds no boot/" INSTALLED_PREFIX "*");
}
