// SPDX-License-Identifier: GPL-2.0-only
/* What a kernel can do is found by trying, whatever it calls itself. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include "base/version.h"
#include "run/machine/events.h"
#include "run/machine/machine.h"

#include "unit.h"

/* For the rest of this test, which has a process to itself. */
static bool fail_every_open(int error)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (u32)error),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct sock_fprog program = { ARRAY_SIZE(filter), filter };

	return !prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) &&
	       !prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program);
}

static bool is_new_enough(void)
{
	struct utsname system;

	return !uname(&system) && version__at_least(system.release, "6.0");
}

TEST(an_old_kernel_with_a_backport_counts_loss)
{
	if (!is_new_enough() || event__lack("page-faults") || personality(UNAME26) < 0)
		SKIP(return, "needs perf events on a Linux 6.0 that can pose as 2.6");
	ASSERT_FALSE(version__at_least(machine__get()->kernel, "6.0"));
	EXPECT_TRUE(machine__counts_loss());
}

TEST(a_kernel_that_refuses_the_format_counts_no_loss)
{
	if (!fail_every_open(EINVAL))
		SKIP(return, "needs seccomp");
	EXPECT_FALSE(machine__counts_loss());
}

TEST(where_no_event_may_be_opened_the_version_decides)
{
	if (!fail_every_open(EACCES))
		SKIP(return, "needs seccomp");
	EXPECT_EQ(is_new_enough(), machine__counts_loss());
}

TEST_HARNESS_MAIN
