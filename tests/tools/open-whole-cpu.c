// SPDX-License-Identifier: GPL-2.0-only
/*
 * open-whole-cpu: asks for an event on a whole CPU, and prints why it was refused. It gives no
 * attributes, so the kernel can only refuse, and nothing is recorded.
 */
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
	syscall(SYS_perf_event_open, NULL, -1, 0, -1, 0L);
	printf("%m\n");
	return 0;
}
