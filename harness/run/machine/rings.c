// SPDX-License-Identifier: GPL-2.0-only
#include "run/machine/rings.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/version.h"
#include "run/machine/events.h"
#include "run/machine/machine.h"

/* No account has it. What the kernel charges to it is gone with the last task that has it. */
#define TAP_UID 65532

/*
 * After 6.12, the kernel charges a second mapping to the real user id of whoever makes it, and
 * never gives that back. Any probe for the leak would leak too, so a kernel is taken to have it if
 * its version says so, or if it has a feature from later still.
 */
static bool leaks(void)
{
	return (version__at_least(machine__get()->kernel, "6.13") ||
		event__takes_flag("defer_callchain")) &&
	       machine__paranoid() >= 0;
}

/* Of this thread alone, where the C library would change every thread's. */
static bool set_real_user(uid_t uid)
{
	return !syscall(SYS_setresuid, uid, (uid_t)-1, (uid_t)-1);
}

void *ring__map_again(int event, size_t size)
{
	uid_t user = getuid();
	bool spare = !geteuid() && set_real_user(TAP_UID);
	void *ring = MAP_FAILED;
	int err = EPERM;

	if (spare || !leaks()) {
		ring = mmap(NULL, size, PROT_READ, MAP_SHARED, event, 0);
		err = errno;
	}
	if (spare && !set_real_user(user))
		die(EXIT_BROKEN, "cannot become user %u again: %m", user);
	errno = err;
	return ring == MAP_FAILED ? NULL : ring;
}

const char *ring__second_mapping_lack(void)
{
	uid_t user = getuid();

	if (!leaks() || (!geteuid() && set_real_user(TAP_UID) && set_real_user(user)))
		return NULL;
	return "from Linux 6.13 on, a second mapping of a ring can use up a plain user's allowance of locked memory for good (known bug mlock-leak); run as root, or with --vm";
}

bool rings__can_lock(u64 rings, u64 bytes)
{
	u64 page = machine__get()->page_size, mapped = 0;
	u64 size = bytes ? bytes + page : 2 * page;
	u64 allowance = machine__mlock_bytes();
	void **maps __free = xcalloc(rings + 1, sizeof(*maps));
	bool can;

	while (!bytes && 2 * size - page <= allowance)
		size = 2 * size - page;
	while (mapped < rings) {
		int fd __close = event__count("page-faults", 0, machine__get()->online.at[0], NULL);

		maps[mapped] = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
		if (maps[mapped] == MAP_FAILED)
			break;
		mapped++;
	}
	can = mapped == rings || (errno != EPERM && errno != ENOMEM);
	while (mapped)
		munmap(maps[--mapped], size);
	return can;
}
