// SPDX-License-Identifier: GPL-2.0-only
/*
 * A soak keeps one recorder under load, and reconciles as it goes. An epoch is the
 * scenario's phases and a closing round, with evidence of its own. That is judged and
 * then replaced, so neither memory nor disk grows. The first finding ends the soak, with
 * the evidence of its epoch, and the files of the one before, still there.
 */
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "cli/session/runner.h"

#include "report/report.h"
#include "run/execute.h"
#include "verdict/verdict.h"

struct soak {
	struct run *run;
	const struct settings *settings;
	double start, shown;
	struct earlier earlier;
	struct quarter quarters[SOAK_QUARTERS];
	size_t quarters_seen;
	struct strv stale_files;
};

static void keep_file(struct run *run, const char *name)
{
	char *to __free = xasprintf("%s/" EVIDENCE_KNOWN_EPOCH "/%s", run->dir, name);

	if (dir__copy(run__path(run, name), to))
		run__abandon(run, VERDICT_BROKEN, "cannot keep %s: %m", to);
}

static void keep_known_epoch(struct soak *soak, const struct evidence *evidence)
{
	dir__make(run__path(soak->run, EVIDENCE_KNOWN_EPOCH "/recording"));
	keep_file(soak->run, EVIDENCE_LOG);
	keep_file(soak->run, EVIDENCE_LEDGER);
	vec_for_each(source, &evidence->source)
		keep_file(soak->run, source->path);
	soak->earlier.showed_known_bugs = true;
}

static void show_progress(struct soak *soak, const struct result *so_far)
{
	double elapsed = soak->earlier.seconds;
	bool terminal = isatty(STDERR_FILENO);
	char *balance __free = result__balance(so_far);
	struct rusage own;

	if (elapsed - soak->shown < (terminal ? 1 : 60))
		return;
	soak->shown = elapsed;
	getrusage(RUSAGE_SELF, &own);
	fprintf(stderr,
		terminal ? "\r\033[K%.0f of %lu s: %s; harness %ld MB" :
			   "# %.0f of %lu s: %s; harness %ld MB\n",
		elapsed, soak->run->plan->scenario.duration, balance, own.ru_maxrss >> 10);
}

/* The result of an epoch already has the sums of those before it. */
static void add_up(struct soak *soak, const struct evidence *evidence, const struct result *result)
{
	const struct checkup *last =
		evidence->checkup.len ? &evidence->checkup.at[evidence->checkup.len - 1] : NULL;
	struct earlier *earlier = &soak->earlier;

	*earlier = (struct earlier){ earlier->epochs + 1,
				     result->emitted,
				     result->recorded,
				     result->reported_lost,
				     add_capped(earlier->unstamped, evidence->witness.unstamped),
				     add_capped(earlier->sideband, evidence->witness.sideband),
				     clock__now() - soak->start,
				     earlier->showed_known_bugs };
	if (last && soak->quarters_seen < SOAK_QUARTERS &&
	    earlier->seconds * SOAK_QUARTERS >=
		    (double)((soak->quarters_seen + 1) * evidence->scenario.duration))
		soak->quarters[soak->quarters_seen++] =
			(struct quarter){ last->resident_kb, last->descriptors };
}

static void discard_files(struct soak *soak, const struct evidence *evidence)
{
	strv_for_each(path, &soak->stale_files)
		unlink(path);
	strv__free(&soak->stale_files);
	vec_for_each(source, &evidence->source)
		strv__addf(&soak->stale_files, "%s/%s", evidence->dir, source->path);
}

/* Begins the next epoch, and returns true, if this one has no findings but for known bugs. */
static bool go_on(struct soak *soak)
{
	struct evidence evidence __evidence = {};
	struct result result = {};
	bool clean;

	if (evidence__load(&evidence, soak->run->dir))
		die(EXIT_BROKEN, "%s", last_error());
	/* What it showed has been weighed. */
	evidence.earlier.showed_known_bugs = false;
	evidence__judge(&evidence, &result);
	confirm__known_bugs(soak->settings, soak->run->dir, &result);
	known_bugs__apply(&soak->settings->known_bugs, &result);
	clean = result__verdict(&result) == VERDICT_PASS ||
		result__verdict(&result) == VERDICT_XPASS ||
		(result__verdict(&result) == VERDICT_XFAIL && !soak->settings->strict);
	if (clean && result.findings.len && !soak->earlier.showed_known_bugs)
		keep_known_epoch(soak, &evidence);
	if (clean) {
		add_up(soak, &evidence, &result);
		run__next_epoch(soak->run, &soak->earlier, soak->quarters, soak->quarters_seen);
		discard_files(soak, &evidence);
		show_progress(soak, &result);
	}
	result__free(&result);
	return clean;
}

void soak__run(struct run *run, const struct settings *settings)
{
	struct soak soak = { run, settings, clock__now() };

	run__phases(run);
	while (soak.earlier.seconds < (double)run->plan->scenario.duration && run__end_epoch(run)) {
		if (!go_on(&soak))
			return;
		run__phases(run);
	}
	run__finish(run);
}
