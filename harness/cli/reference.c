// SPDX-License-Identifier: GPL-2.0-only
#include "reference/reference.h"

#include "cli/cli.h"

#define MOST_PAGES (1 << 18)

static int reference_main(int argc, char **argv)
{
	static struct reference_options asked = {
		.event = "page-faults", .output = "-", .pages = 128, .period = 1
	};
	option_list options = {};

	cli__add(&options,
		 { "event", "NAME", "a tracepoint, or by default page-faults",
		   .text = &asked.event },
		 { "field", "NAME", "a field of the tracepoint to print", .list = &asked.fields },
		 { "filter", "TEXT", "the tracepoint's filter", .text = &asked.filter },
		 { "pid", "PID,...", "the processes to attach to", .text = &asked.pids },
		 { "output", "FILE", "by default standard output", .text = &asked.output },
		 { "control", "fd:R,W", "takes ping, enable, disable and stop",
		   .text = &asked.control },
		 { "pages", "N", "of each ring; a power of two", .number = &asked.pages },
		 { "period", "N", "sample every Nth event", .number = &asked.period },
		 { "group", NULL, "make the event a member of a group", .flag = &asked.group },
		 { "overwrite", NULL, "keep only the newest events", .flag = &asked.overwrite },
		 { "series", NULL, "start a new file on SIGUSR2", .flag = &asked.series },
		 { "raw-clock", NULL, "use CLOCK_MONOTONIC_RAW", .flag = &asked.raw_clock },
		 { "disabled", NULL, "wait for the command enable", .flag = &asked.disabled },
		 { "no-inherit", NULL, "leave out tasks born later", .flag = &asked.no_inherit },
		 { "no-totals", NULL, "for kernels before 6.0", .flag = &asked.no_totals },
		 { "defect", "NAME", "do this wrong", .text = &asked.defect });
	cli__parse(&options, argc, argv, true, &asked.command);
	if (!asked.pids == !asked.command.len)
		cli__refuse("give either --pid or a command");
	if (asked.pages > MOST_PAGES || asked.pages & (asked.pages - 1))
		cli__refuse("--pages must be a power of two, up to %d", MOST_PAGES);
	if (asked.series && streq(asked.output, "-"))
		cli__refuse("--series needs --output FILE");
	reference__record(&asked);
	return EXIT_OK;
}

static const struct command reference = {
	.name = "reference",
	.usage = "[OPTIONS] {--pid PID,... | -- COMMAND...}",
	.summary = "The reference recorder, as --recorder reference runs it",
	.hidden = true,
	.main = reference_main,
};
REGISTER(command, reference);
