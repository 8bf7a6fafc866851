// SPDX-License-Identifier: GPL-2.0-only
/* Whether the profile is true: what readers show of the timer's samples, against the workload's
 * visits. */
#include "oracles/profile/profile.h"
#include "oracles/tasks/tasks.h"

struct finding *viewing__report(const struct viewing *viewing, const struct violations *violations,
				enum kind kind, const char *wrong, const char *what)
{
	char *whole __free = xasprintf(
		"%s %s", viewing->reader ? viewing->reader->program : "the recording", what);
	struct finding *finding = violations__report(violations, viewing->result, kind, whole);

	if (!finding)
		return NULL;
	facts__text(&finding->facts, FACT_READER, viewing->reader ? viewing->reader->name : "ours");
	facts__text(&finding->facts, FACT_WRONG, wrong);
	if (viewing->reader)
		facts__flag(&finding->facts, FACT_PIPE,
			    viewing->accounting->summaries[viewing->reader->source].pipe);
	facts__number(&finding->facts, FACT_SAMPLES, violations->count);
	return finding;
}

/* A lost COMM, FORK or MMAP makes a sound reader show a wrong name. */
static bool may_lack_sideband(const struct accounting *accounting)
{
	if (accounting->has_totals && !accounting->source.stamped_event_tracks)
		return accounting->total_lost_by_others;
	return accounting->ring_lost || accounting->total_lost || accounting->total_lost_by_others;
}

static bool was_sampled(const struct truth *truth, const char *scene, bool with_callers)
{
	vec_for_each(sample, &truth->samples) {
		if (sample->spins && (!scene || streq(sample->place->visits->scene, scene)) &&
		    (!with_callers || sample->unwinder == UNWINDER_NONE ||
		     sample->least_frames > 1))
			return true;
	}
	return false;
}

/* NULL, or a lasting text that says what the samples did not reach. */
static const char *find_unreached(const struct truth *truth)
{
	static const struct scene {
		const char *name;
		bool in_child;
	} scenes[] = { { "plain" },    { "recursion" },	   { "deep" },		 { "renamed" },
		       { "napping" },  { "forked", true }, { "executed", true }, { "library" },
		       { "replaced" }, { "generated" } };

	for (const struct scene *scene = scenes; scene < scenes + ARRAY_SIZE(scenes); scene++) {
		if ((truth->inherits || !scene->in_child) &&
		    !was_sampled(truth, scene->name, false))
			return text__keepf("no timer sample fell in the scene '%s'", scene->name);
	}
	return was_sampled(truth, NULL, true) ? NULL : "no sample holds a caller of the workload's";
}

static void describe(const struct truth *truth, struct result *result)
{
	u64 timed = 0, known = 0, frames = 0;

	vec_for_each(sample, &truth->samples) {
		timed += sample->is_timer;
		known += sample->is_timer && sample->spins;
		frames += sample->is_timer && sample->spins ? sample->least_frames : 0;
	}
	result__note(result,
		     "%" PRIu64 " of %" PRIu64 " timer samples have a known answer, with %" PRIu64
		     " frames",
		     known, timed, frames);
}

static void check_readers(struct viewing *viewing, u64 source)
{
	static void (*const checks[])(const struct viewing *viewing) = {
		[SHOWS_FRAMES] = profile__check_frames,
		[SHOWS_SELF] = profile__check_table,
		[SHOWS_CHILDREN] = profile__check_table,
		[SHOWS_BUILD_IDS] = profile__check_build_ids,
		[SHOWS_HEADER] = profile__check_header,
		[SHOWS_FOLDED] = profile__check_folded,
	};
	const struct evidence *evidence = viewing->truth->evidence;

	/* oracles/readers/readers.c reports one that failed. */
	vec_for_each(reader, &evidence->reader) {
		char *path __free = NULL;

		if (reader->source != source || !checks[reader->shows] || reader->hung ||
		    reader->status || reader->complaint)
			continue;
		viewing->reader = reader;
		viewing->path = path = xasprintf("%s/%s", evidence->dir, reader->printed);
		checks[reader->shows](viewing);
	}
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct source *source = NULL;
	struct truth truth = {};
	struct viewing viewing = { &truth, accounting, .result = result };
	char *path __free = NULL;
	const char *unreached;

	if (!evidence->terms.samples_profile || !accounting->whole)
		return;
	vec_for_each(each, &evidence->source)
		source = each->superseded ? source : each;
	if (!source)
		return;
	if (may_lack_sideband(accounting) || sideband__timed_out(evidence)) {
		result__conclude(
			result, VERDICT_SKIP, "the profile cannot be judged, since %s",
			may_lack_sideband(accounting) ?
				"a ring overflowed, and names and maps may be lost" :
				"the machine was too slow for perf's time limit on reading maps");
		return;
	}
	path = xasprintf("%s/%s", evidence->dir, source->path);
	truth__load(&truth, evidence, path);
	unreached = truth.untimed ? "samples without a time cannot be told apart" :
				    find_unreached(&truth);
	if (!truth.untimed) {
		describe(&truth, result);
		profile__check_recording(&viewing);
		check_readers(&viewing, (u64)(source - evidence->source.at));
	}
	if (unreached)
		result__conclude(result, VERDICT_SKIP, "%s", unreached);
	truth__free(&truth);
}

static const struct checker profile = { .finish = finish };
REGISTER(checker, profile);
