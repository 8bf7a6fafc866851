// SPDX-License-Identifier: GPL-2.0-only
#include "run/alone.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "perfdata/perfdata.h"
#include "recorder/recording.h"
#include "run/setup.h"
#include "util/clock.h"
#include "workloads/kvm_probe.h"

struct conductor {
	struct ledger *ledger;
	u64 events;
	double seconds;
};

static void await_streams(struct ledger *ledger)
{
	for (u32 i = 0; i < ledger->streams; i++) {
		while (!ledger__await_parked(&ledger->slots[i], 0.1)) {
			if (ledger->failure[0])
				_exit(EXIT_BROKEN);
		}
	}
}

static void *conduct(void *context)
{
	struct conductor *conductor = context;
	struct ledger *ledger = conductor->ledger;
	double start;

	await_streams(ledger);
	start = clock__now();
	ledger__burst(ledger, conductor->events);
	await_streams(ledger);
	conductor->seconds = clock__now() - start;
	for (u32 i = 0; i < ledger->streams; i++)
		ledger__order(&ledger->slots[i], ORDER_EXIT, 0);
	return NULL;
}

static int perform(const struct setup *setup, const char *ledger_path, double *seconds,
		   char **error)
{
	int fd __close = ledger_path ?
				 open(ledger_path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) :
				 memfd_create("ledger", MFD_CLOEXEC);
	struct ledger *ledger = fd < 0 ? NULL : ledger__create(fd, (u32)setup->scenario.threads);
	struct conductor conductor = { ledger, setup->scenario.events };
	pthread_t thread;

	if (!ledger)
		return fail_with(error, -EINVAL, "cannot write the ledger %s: %s",
				 ledger_path ? ledger_path : "", strerror(errno));
	ledger__configure(ledger, &setup->scenario, setup->carrier);
	errno = pthread_create(&thread, NULL, conduct, &conductor);
	if (errno)
		return fail_with(error, -errno, "pthread_create: %s", strerror(errno));
	workload__serve(setup->workload, ledger);
	pthread_join(thread, NULL);
	*seconds = conductor.seconds;
	ledger__close(ledger);
	return 0;
}

int alone__run(const struct scenario *scenario, const char *ledger_path, double *seconds,
	       char **error)
{
	static const struct settings any_perf;
	struct setup setup;
	int err = -EINVAL;

	*error = setup__make(&setup, scenario, &any_perf, false);
	/* The probe's own guest would show in a recording, so it runs only to word a refusal. */
	if (!*error && setup.carrier >= CARRIER_PORT && access("/dev/kvm", R_OK | W_OK))
		err = fail_with(error, -EOPNOTSUPP, "%s", kvm__lacks(setup.carrier));
	else if (!*error)
		err = perform(&setup, ledger_path, seconds, error);
	setup__free(&setup);
	return err;
}

static void tell_counts(const struct recording *recording, struct verification *verification)
{
	verification->records = json_object();
	for (u32 type = 0; type < COUNTED_TYPES; type++) {
		const char *name =
			perfdata__type_name(type) ? perfdata__type_name(type) : "UNKNOWN";
		json_int_t before =
			json_integer_value(json_object_get(verification->records, name));

		if (recording->records[type])
			json_object_set_new(
				verification->records, name,
				json_integer(before + (json_int_t)recording->records[type]));
	}
}

/* One window, in which all that the ledger notes is owed. */
static void recall(const struct ledger *ledger, struct history *history)
{
	struct span *spans = xcalloc(ledger->streams, sizeof(*spans));

	for (u32 i = 0; i < ledger->streams; i++) {
		const struct ledger_slot *slot = &ledger->slots[i];

		spans[i] =
			(struct span){ ledger__emitted(slot), ledger->short_lived ? 0 : slot->pid,
				       ledger->short_lived ? 0 : slot->tid, slot->cpu };
	}
	*history =
		(struct history){ .cpus = MAX_CPUS, .unstamped = UNBOUNDED, .sideband = UNBOUNDED };
	vec_push(&history->windows)->spans = spans;
}

int alone__verify(const char *path, const struct ledger *ledger, struct verification *verification)
{
	struct result *result = &verification->result;
	const struct source source = { .name = path, .windows = 1 };
	struct perfdata *reader = perfdata__open(path);
	struct recording recording = {};
	struct history history = {};
	struct judge *judge = NULL;

	if (!reader)
		return -errno;
	if (ledger) {
		recall(ledger, &history);
		judge = judge__new(ledger, &history, result);
		recording__feed(&recording, reader, ledger, &source, judge);
		judge__finish(judge);
		free(history.windows.at[0].spans);
		free(history.windows.at);
	} else {
		result->reported_lost = recording__count(&recording, reader);
		if (perfdata__error(reader))
			result__find(result, "parse-error", "%s", perfdata__error(reader));
	}
	verification->form = perfdata__form(reader);
	tell_counts(&recording, verification);
	perfdata__close(reader);
	return 0;
}
