// SPDX-License-Identifier: GPL-2.0-only
#include "vm/accel.h"

#include <errno.h>
#include <fcntl.h>

#include "util/file.h"
#include "vm/arch.h"
#include "vm/cache.h"

#define BOOT_ID "/proc/sys/kernel/random/boot_id"
#define DISTRUST_ENTRY "kvm-failed"

static bool is_distrusted(void)
{
	char *path __free = cache__path(DISTRUST_ENTRY);
	char *then __free = file__read(path, 64, NULL);
	char *now __free = file__read(BOOT_ID, 64, NULL);

	return streq(then, now);
}

/* Without a cache, the price is another trial next time. */
void accel__distrust_kvm(void)
{
	char *folder __free = cache__path("");
	char *path __free = cache__path(DISTRUST_ENTRY);
	char *now __free = file__read(BOOT_ID, 64, NULL);

	if (now && !dir__make(folder))
		file__write(path, now);
}

/* Without VMX or SVM, an x86 /dev/kvm is paravirtual, and needs a kernel made for it. */
static bool has_hardware(bool nested)
{
	char *cpu __free = file__read("/proc/cpuinfo", 16384, NULL);
	char *nests __free = file__read("/sys/module/kvm_amd/parameters/nested", 1, NULL);

	if (!streq(arch__host()->name, "x86_64"))
		return true;
	if (nested)
		return streq(nests, "1") || streq(nests, "Y");
	return cpu && (strstr(cpu, " svm ") || strstr(cpu, " vmx "));
}

static bool is_worth_a_trial(bool nested)
{
	int kvm __close = open("/dev/kvm", O_RDWR | O_CLOEXEC);

	return kvm >= 0 && has_hardware(nested) && !is_distrusted();
}

int accel__choose(bool nested, enum accel *accel, char **error)
{
	const char *wish = getenv("PERFTORTURE_ACCEL");

	if (!wish || !*wish)
		*accel = is_worth_a_trial(nested) ? ACCEL_KVM_ON_TRIAL : ACCEL_TCG;
	else if (streq(wish, "tcg"))
		*accel = ACCEL_TCG;
	else if (streq(wish, "kvm"))
		*accel = ACCEL_KVM;
	else
		return fail_with(error, -EINVAL, "PERFTORTURE_ACCEL must be tcg or kvm");
	return 0;
}
