// SPDX-License-Identifier: GPL-2.0-only
#include "run/guest/embedded.h"

/* The assembler looks for the path from where make runs. */
#define EMBED(name, path)                                              \
	__asm__(".pushsection .rodata\n.globl " #name "\n" #name ":\n" \
		".incbin \"" path "\"\n.byte 0\n.popsection")

EMBED(embedded_apt, "harness/run/guest/apt.sh");
EMBED(embedded_modules, "harness/run/guest/modules.sh");
EMBED(embedded_init, "harness/run/guest/init.sh");
EMBED(embedded_kernel_config, "harness/run/guest/kernel.config");
