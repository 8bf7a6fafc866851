// SPDX-License-Identifier: GPL-2.0-only
/* The few modules that a guest loads. modules.sh finds them with kmod. */
#include <unistd.h>

#include "base/embedded.h"
#include "base/file.h"
#include "run/guest/bootdir.h"
#include "run/guest/tool.h"

static const struct module {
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

u64 modules__fingerprint(void)
{
	u64 hash = 0;

	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		for (const char *letter = wanted[i].name; *letter; letter++)
			hash = mix64(hash + (u8)*letter);
	}
	return hash;
}

static int copy_wanted(const char *from, const char *config, const char *to)
{
	char *order __free = xasprintf("%s/modules.order", from);
	struct strv arguments __strv = {};

	strv__add(&arguments, from);
	strv__add(&arguments, to);
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		if (!config || kconfig__value(config, wanted[i].option) == 'm')
			strv__add(&arguments, wanted[i].name);
	}
	if (arguments.len == 2 || access(order, F_OK))
		return 0;
	return tool__run_script(embedded__text("scripts/guest/modules.sh"), &arguments, NULL, NULL);
}

static int check_copied(const struct module *module, const struct strv *copied)
{
	strv_for_each(file, copied) {
		if (streq(strchr(file, '-') + 1, module->name))
			return 0;
	}
	if (module->essential)
		return fail(
			-EINVAL,
			"it has %s=m, but module %s is missing; build the modules, or put their package beside the image's",
			module->option, module->name);
	complain("the guest's kernel has %s=m, but module %s is missing", module->option,
		 module->name);
	return 0;
}

int modules__copy(const char *from, const char *config, const char *to)
{
	struct strv copied __strv = {};
	int err = dir__make(to);

	if (err)
		return fail(-EIO, "cannot make %s: %s", to, strerror(-err));
	if (from)
		err = copy_wanted(from, config, to);
	dir__list(to, &copied);
	for (size_t i = 0; !err && config && i < ARRAY_SIZE(wanted); i++) {
		if (kconfig__value(config, wanted[i].option) == 'm')
			err = check_copied(&wanted[i], &copied);
	}
	return err;
}
