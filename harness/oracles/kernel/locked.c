// SPDX-License-Identifier: GPL-2.0-only
/* What the pages of a ring are charged to, and that the charge ends with it. */
#include <unistd.h>

#include "base/file.h"
#include "oracles/kernel/experiment.h"

static u64 pinned_kb(void)
{
	char *status __free = file__read("/proc/self/status", 1 << 16, NULL);
	char *line __free = text__grep(status, "^VmPin:");

	return line ? strtoul(line + strlen("VmPin:"), NULL, 10) : 0;
}

/*
 * A ring is charged to its user's allowance, and beyond that to the process. So a ring that is
 * larger than the allowance shows, by what the process is charged, how much of it was left.
 */
static void give_back_locked_memory(struct lab *lab)
{
	const struct machine *machine = machine__get();
	u64 page_kb = machine->page_size >> 10, before = pinned_kb(), bytes = machine->page_size;
	u64 allowance_kb =
		machine__mlock_bytes() / machine->page_size * page_kb * machine->online.len;
	struct sampler *all = samplers__open(lab, lab__sampling(lab), 0);

	while (bytes >> 10 <= allowance_kb)
		bytes *= 2;
	lab__must(lab, "setresuid", setresuid(SPARE_UID, 0, 0));
	for (u64 round = 0; round < lab->rounds; round++) {
		lab__flow(lab);
		for_each_sampler(each, all)
			sampler__map(each, bytes);
		lab__equal(lab, "charged", "KB charged to the process for its rings",
			   pinned_kb() - before,
			   lab->streams * ((bytes >> 10) + page_kb) - allowance_kb);
		lab__park(lab);
		lab__flow(lab);
		for_each_sampler(each, all)
			sampler__unmap(each);
		lab__park(lab);
		lab__equal(lab, "kept", "KB charged to the process once its rings are gone",
			   pinned_kb(), before);
	}
}
EXPERIMENT(locking, "locked-memory", give_back_locked_memory, .needs = "guest");
