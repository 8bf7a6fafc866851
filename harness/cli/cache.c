// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "report/render.h"
#include "run/cache/inventory.h"
#include "run/cache/root.h"

#define DEFAULT_DAYS 30
#define DAY (24 * 3600)

static u64 days_unused(const struct cache_entry *entry)
{
	return (u64)MAX(time(NULL) - entry->used, 0) / DAY;
}

static struct figure megabytes(u64 bytes)
{
	return figure((bytes + (1 << 20) - 1) >> 20);
}

static void show(const struct cache_entry *entry)
{
	u64 days = days_unused(entry);
	char *when __free =
		days ? xasprintf("%lu day%s ago", days, days == 1 ? "" : "s") : xstrdup("today");

	printf("%-10s %7s MB  %-13s %s\n", entry->kind, megabytes(entry->bytes).text, when,
	       entry->about);
}

static int list(const cache_entry_list *entries)
{
	char *root __free = text__printable(cache__root());
	u64 bytes = 0;

	if (entries->len)
		printf("%-10s %10s  %s\n", "kind", "size", "last used");
	vec_for_each(entry, entries) {
		show(entry);
		bytes += entry->bytes;
	}
	printf("%s MB in %s\n", megabytes(bytes).text, root);
	return EXIT_OK;
}

static int prune(const cache_entry_list *entries, u64 days)
{
	u64 freed = 0, left = 0;
	int code = EXIT_OK;

	vec_for_each(entry, entries) {
		bool is_due = days_unused(entry) >= days;
		int err = is_due ? cache_entry__remove(entry) : 0;

		if (err) {
			char *path __free = text__printable(entry->path);

			complain("cannot remove %s: %s", path, strerror(-err));
			code = EXIT_BROKEN;
		} else if (is_due) {
			show(entry);
		}
		*(is_due && !err ? &freed : &left) += entry->bytes;
	}
	printf("%s MB removed, %s MB left\n", megabytes(freed).text, megabytes(left).text);
	return code;
}

static int cache_main(int argc, char **argv)
{
	bool pruning = false, clearing = false;
	cache_entry_list entries = {};
	option_list options = {};
	u64 days = 0;
	int code;

	cli__add(&options,
		 { "prune", NULL, "remove what has not been used for a while", .flag = &pruning },
		 { "days", "N", "how long that is; by default 30", .number = &days },
		 { "clear", NULL, "remove it all", .flag = &clearing });
	cli__parse(&options, argc, argv, false, NULL);
	if (pruning && clearing)
		cli__refuse("give --prune or --clear, not both");
	if (days && !pruning)
		cli__refuse("--days goes with --prune");
	if ((pruning || clearing) && !cache__seize())
		die(EXIT_SKIPPED,
		    "nothing was removed, since a run, a build or a bisection is using the cache");
	cache__list(&entries);
	code = pruning	? prune(&entries, days ? days : DEFAULT_DAYS) :
	       clearing ? prune(&entries, 0) :
			  list(&entries);
	cache_entries__free(&entries);
	return output__close(stdout, "-") ? EXIT_BROKEN : code;
}

static const struct command cache = {
	.name = "cache",
	.usage = "[OPTIONS]",
	.summary = "Show or prune the built perfs, sources and kernels that are kept",
	.details = "Whatever is removed is fetched or built again when it is next needed, but an\n"
		   "unfinished bisection then starts afresh.",
	.main = cache_main,
};
REGISTER(command, cache);
