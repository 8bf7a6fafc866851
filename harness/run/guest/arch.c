// SPDX-License-Identifier: GPL-2.0-only
#include "run/guest/arch.h"

#include <sys/utsname.h>

#include "base/text.h"

static const struct arch arches[] = {
	{
		.name = "x86_64",
		.qemu_package = "qemu-system-x86",
		.image = "arch/x86/boot/bzImage",
		.magic = "HdrS",
		.magic_offset = 0x202,
		.machine = "pc",
		/* AMD's, for SVM. Emulated, "rep movsb" and five-level paging only cost time. */
		.emulated_cpu = "max,vendor=AuthenticAMD,erms=off,fsrm=off,la57=off",
		/*
		 * QEMU 7.2's cmpxchg16b can leak an operand into the flags, and an interrupt in
		 * the slab allocator then ends in a double fault. Only the kernel goes without
		 * it, as some C libraries insist on it. Linux 5.10 knows "cx16" only by number.
		 */
		.emulated_arguments = "clearcpuid=141",
		.console = "ttyS0",
		.control_device = "isa-serial",
		.control_tty = "/dev/ttyS1",
	},
	{
		.name = "aarch64",
		.qemu_package = "qemu-system-arm",
		.image = "arch/arm64/boot/Image",
		.magic = "ARM\x64",
		.magic_offset = 0x38,
		.machine = "virt,gic-version=max",
		.emulated_cpu = "max,pauth-impdef=on",
		.console = "ttyAMA0",
		.control_device = "pci-serial",
		.control_tty = "/dev/ttyS0",
	},
};

const struct arch *arch__host(void)
{
	struct utsname host;

	uname(&host);
	for (size_t i = 0; i < ARRAY_SIZE(arches); i++) {
		if (streq(arches[i].name, host.machine))
			return &arches[i];
	}
	return NULL;
}
