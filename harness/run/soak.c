// SPDX-License-Identifier: GPL-2.0-only
/*
 * A soak keeps one recorder under load, and reconciles as it goes. An epoch is
 * the scenario's phases and a closing round, in files of their own. They are
 * judged and deleted, so neither memory nor disk grows. The first finding ends
 * the soak, with the files of its epoch and of the one before still there.
 */
#include <unistd.h>

#include "check/books.h"
#include "report/report.h"
#include "run/play.h"
#include "util/clock.h"
#include "util/file.h"

#define QUARTERS 4

struct soak {
	struct stage *stage;
	double start, shown;
	u64 epochs;
	struct history carried;
	struct result total;
	struct strv stale_files;
	struct checkup quarters[QUARTERS];
	size_t quarters_seen;
};

static void judge_epoch(struct stage *stage, const struct plan *plan)
{
	struct ending *ending = &stage->history.ending;
	struct judge *judge;

	/* As far as this epoch goes, it has ended well. What it has said is still held against it.
	 */
	ending->asked = true;
	ending->log = file__read(stage->log, 1 << 20, NULL);
	stage__read_witness(stage);
	judge = judge__new(stage->ledger, &stage->history, stage->result);
	plan->recorder->collect(stage, plan, judge);
	judge__finish(judge);
	ending->asked = false;
	free(ending->log);
	ending->log = NULL;
}

static void discard_files(struct soak *soak)
{
	struct stage *stage = soak->stage;

	strv_for_each(path, &soak->stale_files)
		unlink(path);
	strv__free(&soak->stale_files);
	vec_for_each(file, &stage->files) {
		strv__add(&soak->stale_files, file->path);
		free(file->path);
	}
	stage->files.len = 0;
	if (truncate(stage->log, 0))
		stage__abandon(stage, VERDICT_BROKEN, "cannot empty %s", stage->log);
}

static void close_epoch(struct soak *soak, double elapsed)
{
	struct stage *stage = soak->stage;
	struct history *history = &stage->history;
	struct result *result = stage->result;

	soak->epochs++;
	soak->total.emitted += result->emitted;
	soak->total.recorded += result->recorded;
	soak->total.reported_lost += result->reported_lost;
	soak->carried.unstamped = add_capped(soak->carried.unstamped, history->unstamped);
	soak->carried.sideband = add_capped(soak->carried.sideband, history->sideband);
	if (history->checkups.len && soak->quarters_seen < QUARTERS &&
	    elapsed * QUARTERS >= (double)((soak->quarters_seen + 1) * stage->scenario->duration))
		soak->quarters[soak->quarters_seen++] =
			history->checkups.at[history->checkups.len - 1];
	result__free(result);
	result->name = xstrdup(soak->total.name);
	discard_files(soak);
	stage__open_new_books(stage);
}

/* A first rise is the recorder warming up. One in each of the three later quarters is a leak. */
static void check_growth(const struct soak *soak, struct result *result)
{
	const struct checkup *first = &soak->quarters[0], *last = &soak->quarters[QUARTERS - 1];
	bool memory = true, descriptors = true;

	if (soak->quarters_seen < QUARTERS)
		return;
	for (const struct checkup *now = first + 1; now <= last; now++) {
		memory &= now->resident_kb > now[-1].resident_kb + HEAP_STEP_KB;
		descriptors &= now->descriptors > now[-1].descriptors;
	}
	result__note(result,
		     "after the first quarter the recorder had %" PRIu64
		     " KB and %u descriptors, and at the end %" PRIu64 " KB and %u",
		     first->resident_kb, first->descriptors, last->resident_kb, last->descriptors);
	if (memory)
		facts__add(&result__find(result, "memory-leak",
					 "the recorder grew in every quarter, from %" PRIu64
					 " KB to %" PRIu64 " KB",
					 first->resident_kb, last->resident_kb)
				    ->facts,
			   "kb-per-epoch", "%" PRIu64,
			   (last->resident_kb - first->resident_kb) * QUARTERS / (QUARTERS - 1) /
				   soak->epochs);
	if (descriptors)
		result__find(result, "fd-leak",
			     "the recorder's descriptors rose in every quarter, from %u to %u",
			     first->descriptors, last->descriptors);
}

static void show_progress(struct soak *soak, double elapsed)
{
	bool terminal = isatty(STDERR_FILENO);
	char *balance __free = NULL;
	struct rusage own;

	if (elapsed - soak->shown < (terminal ? 1 : 60))
		return;
	soak->shown = elapsed;
	balance = result__balance(&soak->total);
	getrusage(RUSAGE_SELF, &own);
	fprintf(stderr,
		terminal ? "\r\033[K%.0f of %" PRIu64 " s: %s; harness %ld MB" :
			   "# %.0f of %" PRIu64 " s: %s; harness %ld MB\n",
		elapsed, soak->stage->scenario->duration, balance, own.ru_maxrss >> 10);
}

/* Whether the soak can go on: the epoch has no findings, but for known bugs. */
static bool is_clean(struct soak *soak, const struct settings *settings)
{
	struct result *result = soak->stage->result;
	bool overflowed = result->reported_lost;

	if (!result->findings.len) {
		if (!overflowed && soak->stage->scenario->overflows)
			stage__abandon(soak->stage, VERDICT_BROKEN,
				       "no ring overflowed in epoch %" PRIu64, soak->epochs + 1);
		return true;
	}
	strv__extend(&result->facts, soak->total.facts.at);
	result->verdict = VERDICT_FAIL;
	known_bugs__apply(&settings->known_bugs, result);
	if (result->verdict == VERDICT_FAIL || settings->strict)
		return false;
	/* The first instance stands for the rest. */
	if (!soak->total.findings.len) {
		soak->total.findings = result->findings;
		memset(&result->findings, 0, sizeof(result->findings));
	}
	return true;
}

static void sum_up(struct soak *soak, struct result *result)
{
	result->emitted += soak->total.emitted;
	result->recorded += soak->total.recorded;
	result__note(result, "%" PRIu64 " epochs were reconciled in %.0f s", soak->epochs,
		     clock__now() - soak->start);
}

void soak__run(struct stage *stage, struct setup *setup, const struct settings *settings,
	       const struct soak_hooks *hooks)
{
	struct soak soak = { stage, clock__now(), .total = *stage->result };
	struct result *result = stage->result;
	double elapsed = 0;
	bool clean = true;

	*result = (struct result){ xstrdup(soak.total.name) };
	while (clean && elapsed < (double)stage->scenario->duration) {
		phases__run(stage, &setup->strikes);
		stage__catch_up(stage);
		stage__switch_file(stage);
		if (stage->over || stage->history.ending.asked)
			break;
		judge_epoch(stage, &setup->plan);
		clean = is_clean(&soak, settings);
		elapsed = clock__now() - soak.start;
		if (clean) {
			close_epoch(&soak, elapsed);
			hooks->checkpoint(hooks->context, &soak.total);
			show_progress(&soak, elapsed);
		}
	}
	if (clean) {
		/* The totals that it writes at exit are those of the whole soak. */
		stage->history.earlier =
			(struct earlier){ soak.total.emitted - soak.total.recorded,
					  soak.total.reported_lost, soak.carried.unstamped,
					  soak.carried.sideband };
		if (!stage->over && !stage->history.ending.asked)
			phases__run(stage, &setup->strikes);
		result->findings = soak.total.findings;
		strv__extend(&result->facts, soak.total.facts.at);
		check_growth(&soak, result);
		hooks->conclude(hooks->context);
	} else {
		result->reported_lost += soak.total.reported_lost;
	}
	result->command = soak.total.command;
	sum_up(&soak, result);
}
