// SPDX-License-Identifier: GPL-2.0-only
/* What the reference recorder does wrong on request. None of it depends on timing. */
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/proc/maps.h"
#include "reference/parts.h"

/* Not one sample alone, which might happen to bear no stamp. */
#define VICTIM_EVERY 100

static bool is_victim(const struct line *line)
{
	static u64 samples;

	return line->kind == LINE_SAMPLE && ++samples % VICTIM_EVERY == 0;
}

static void drop(const struct line *line, const struct printer *printer)
{
	if (!is_victim(line))
		line__print(line, printer);
}

static void repeat(const struct line *line, const struct printer *printer)
{
	line__print(line, printer);
	if (is_victim(line))
		line__print(line, printer);
}

static void tear(const struct line *line, const struct printer *printer)
{
	struct line torn = *line;

	if (is_victim(line))
		torn.values[0] ^= 0x80;
	line__print(&torn, printer);
}

static void garble(const struct line *line, const struct printer *printer)
{
	if (is_victim(line))
		fputs("sample pid=", printer->out);
	line__print(line, printer);
}

static void swap(const struct line *line, const struct printer *printer)
{
	static struct line held;

	if (is_victim(line)) {
		held = *line;
		return;
	}
	line__print(line, printer);
	if (held.size)
		line__print(&held, printer);
	held.size = 0;
}

static void mislabel(const struct line *line, const struct printer *printer)
{
	struct line wrong = *line;

	wrong.tid += is_victim(line);
	line__print(&wrong, printer);
}

static void overcount(const struct line *line, const struct printer *printer)
{
	struct line wrong = *line;

	wrong.count *= 2;
	line__print(&wrong, printer);
}

static void undercount(const struct line *line, const struct printer *printer)
{
	struct line wrong = *line;

	wrong.count /= 2;
	line__print(&wrong, printer);
}

static void narrow_count(const struct line *line, const struct printer *printer)
{
	struct line wrong = *line;

	wrong.count = (u16)line->count;
	line__print(&wrong, printer);
}

static void use_microseconds(const struct line *line, const struct printer *printer)
{
	struct line wrong = *line;

	wrong.time /= 1000;
	line__print(&wrong, printer);
}

static void omit_names(const struct line *line, const struct printer *printer)
{
	if (line->kind != LINE_COMM)
		line__print(line, printer);
}

static void hoard(const struct line *line, const struct printer *printer)
{
	static VEC(struct line) kept;

	*vec_push(&kept) = *line;
	line__print(line, printer);
}

static void shrink_rings(struct reference_options *options)
{
	options->pages = 1;
}

static void ignore_wakeups(struct events *events)
{
	vec_for_each(poll, &events->polls)
		poll->events = 0;
}

static void ignore_clock(struct reference_options *options)
{
	options->raw_clock = false;
}

static const char *ignore_disable(const char *command)
{
	return streq(command, "disable") ? "ping" : command;
}

static void leave_paused(struct events *events)
{
	events__pause(events, true);
}

/* The lowest descriptor is one of the first thread's leaders. */
static void miswire(struct events *events)
{
	struct perf_event_attr attr = { PERF_TYPE_SOFTWARE, sizeof(attr), PERF_COUNT_SW_PAGE_FAULTS,
					.exclude_kernel = true };
	int leader = INT_MAX;

	vec_for_each(fd, &events->fds)
		leader = MIN(leader, *fd);
	syscall(SYS_perf_event_open, &attr, events->threads.at[events->threads.len - 1], 0, leader,
		0);
}

static const char *leak_descriptor(const char *command)
{
	open("/dev/null", O_RDONLY | O_CLOEXEC);
	return command;
}

static void poll_what_is_always_ready(struct events *events)
{
	*vec_push(&events->polls) =
		(struct pollfd){ open("/dev/null", O_RDONLY | O_CLOEXEC), POLLIN };
}

/* libperf would not do it, so this finds the rings by itself. */
static void overrun(void)
{
	map_list maps = {};

	maps__read(getpid(), &maps);
	vec_for_each(map, &maps) {
		struct perf_event_mmap_page *ring = (void *)map->start;

		if (streq(map->path, "anon_inode:[perf_event]"))
			ring->data_tail = ring->data_head + sizeof(u64);
	}
	free(maps.at);
}

static void hang(void)
{
	for (;;)
		pause();
}

static void crash(void)
{
	/* No core file. */
	prctl(PR_SET_DUMPABLE, 0);
	signal(SIGSEGV, SIG_DFL);
	raise(SIGSEGV);
}

static void free_twice(void)
{
	void *volatile block = xcalloc(1, 24);

	prctl(PR_SET_DUMPABLE, 0);
	free(block);
	free(block); /* NOLINT(clang-analyzer-unix.Malloc): that is the defect */
}

static void quit(const struct line *line, const struct printer *printer)
{
	if (is_victim(line))
		exit(EXIT_OK);
	line__print(line, printer);
}

static const struct defect defects[] = {
	{ "drop", .print = drop },
	{ "repeat", .print = repeat },
	{ "tear", .print = tear },
	{ "garble", .print = garble },
	{ "swap", .print = swap },
	{ "mislabel", .print = mislabel },
	{ "overcount", .print = overcount },
	{ "undercount", .print = undercount },
	{ "narrow-count", .print = narrow_count },
	{ "microseconds", .print = use_microseconds },
	{ "nameless", .print = omit_names },
	{ "small-ring", .configure = shrink_rings, .attached = ignore_wakeups },
	{ "wrong-clock", .configure = ignore_clock },
	{ "deaf", .hear = ignore_disable },
	{ "freeze", .after_round = leave_paused },
	{ "miswire", .attached = miswire },
	{ "leak-fds", .hear = leak_descriptor },
	{ "leak-memory", .print = hoard },
	{ "spin", .attached = poll_what_is_always_ready },
	{ "overrun", .before_exit = overrun },
	{ "hang", .before_exit = hang },
	{ "crash", .before_exit = crash },
	{ "double-free", .before_exit = free_twice },
	{ "quit", .print = quit },
};

void reference__defects(struct strv *names)
{
	for (size_t i = 0; i < ARRAY_SIZE(defects); i++)
		strv__add(names, defects[i].name);
}

const struct defect *defect__find(const char *name)
{
	static const struct defect none;
	struct strv names = {};

	if (!name)
		return &none;
	for (size_t i = 0; i < ARRAY_SIZE(defects); i++) {
		if (streq(defects[i].name, name))
			return &defects[i];
	}
	reference__defects(&names);
	fail_unknown("defect", name, &names);
	die(EXIT_USAGE, "%s", text__printable(last_error()));
}
