// SPDX-License-Identifier: GPL-2.0-only
/* measure COMMAND...: runs it with its output discarded, and prints its seconds and its peak KB. */
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

int main(int argc, char **argv)
{
	double start = clock__now();
	struct rusage usage;
	int status;

	if (argc < 2)
		die(EXIT_USAGE, "usage: measure COMMAND...");
	if (!fork()) {
		int null = open("/dev/null", O_WRONLY);

		dup2(null, STDOUT_FILENO);
		dup2(null, STDERR_FILENO);
		execvp(argv[1], argv + 1);
		_exit(127);
	}
	if (wait4(-1, &status, 0, &usage) < 0 || status)
		die(EXIT_FINDING, "%s failed", argv[1]);
	printf("%.4f %ld\n", clock__now() - start, usage.ru_maxrss);
	return 0;
}
