// SPDX-License-Identifier: GPL-2.0-only
/* wrong-sample: each sample that "perf script", or a reader that prints like it, shows. */
#include "formats/shown.h"
#include "oracles/profile/profile.h"

#define MOST_FRAMES_LISTED 24

FACT(SCENES, "scenes", LIST, "of the workload, in which samples are wrong");
FACT(SCENE_COUNT, "scene-count", NUMBER, "how many those are");
FACT(UNWINDER, "unwinder", TEXT, "of their stacks", "none fp dwarf deferred");

enum wrong {
	WRONG_COMM,
	WRONG_FRAMES,
	WRONG_NO_FRAMES,
	WRONG_PERIOD,
	WRONG_INVENTED,
	WRONG_ABSENT,
	WRONGS,
};

struct comparison {
	const struct viewing *viewing;
	bool *shown; /* for each true sample */
	struct violations wrongs[WRONGS], order;
	struct strv scenes[WRONGS]; /* in which they were seen */
	enum unwinder unwinder;
	u64 newest;
	const char *object; /* in which the first wrong frame of each sample is */
};

static void add_wrong(struct comparison *comparison, enum wrong wrong,
		      const struct true_sample *sample, const char *how)
{
	const char *scene = sample->place ? sample->place->visits->scene : "none";

	violations__add(&comparison->wrongs[wrong], "task %u at %lu.%09lu, in the scene '%s': %s",
			sample->tid, sample->time / 1000000000, sample->time % 1000000000, scene,
			how);
	strv__add_once(&comparison->scenes[wrong], scene);
	comparison->unwinder = sample->unwinder;
}

static u64 true_offset(const struct true_sample *sample, size_t depth)
{
	const char *frame = sample->place->frames.at[depth];

	return depth ? strtoull(strchr(frame, '+') + 1, NULL, 16) :
		       sample->ip - sample->place->visits->leaf;
}

/* An unwinder may step back from a return address into the call, so as to name the right line. */
static bool is_true_frame(const struct truth *truth, const struct true_sample *sample, size_t depth,
			  const struct shown_frame *shown)
{
	const char *frame = sample->place->frames.at[depth], *offset = strchr(shown->symbol, '+');
	u64 back = offset ? true_offset(sample, depth) - strtoull(offset + 1, NULL, 16) : 0;

	return streq(frame__name(frame), frame__name(shown->symbol)) &&
	       back <= (depth && sample->unwinder == UNWINDER_DWARF) &&
	       (!shown->object ||
		streq(shown->object, truth__object_of(truth, frame, sample->pid)));
}

/* Where its tables or its dump end, an unwinder can only guess, and may say that it does not know.
 */
static bool is_excused(const struct true_sample *sample, size_t depth,
		       const struct shown_frame *shown)
{
	return sample->unwinder == UNWINDER_DWARF && depth >= sample->least_frames &&
	       sample->least_frames < sample->place->frames.len &&
	       (starts_with(sample->place->frames.at[0], TREE_GENERATED) ||
		streq(shown->symbol, "[unknown]"));
}

static bool is_wrong_at(const struct truth *truth, const struct true_sample *sample, size_t depth,
			const struct shown_sample *shown)
{
	size_t most = sample->unwinder == UNWINDER_DWARF ?
			      sample->place->frames.len :
			      MIN(sample->least_frames, sample->place->frames.len);

	if (depth >= shown->frames.len)
		return depth < sample->least_frames;
	return !is_excused(sample, depth, &shown->frames.at[depth]) &&
	       (depth >= most || !is_true_frame(truth, sample, depth, &shown->frames.at[depth]));
}

/* Side by side, around the first frame that is wrong. */
static void list_frames(const struct viewing *viewing, const struct true_sample *sample,
			const struct shown_sample *shown, size_t wrong)
{
	const struct strv *frames = &sample->place->frames;
	size_t from = excess(wrong, MOST_FRAMES_LISTED / 2),
	       to = MIN(MAX(sample->least_frames, shown->frames.len), from + MOST_FRAMES_LISTED);

	result__note(viewing->result, "  %-5s %-44s %s", "frame", "should be", "was shown as");
	result__note(viewing->result, "%c %-5s %-44s %s",
		     streq(shown->comm, sample->place->visits->comm) ? ' ' : '!', "name",
		     sample->place->visits->comm, shown->comm);
	for (size_t depth = from; depth < to; depth++) {
		const struct shown_frame *frame =
			depth < shown->frames.len ? &shown->frames.at[depth] : NULL;
		char *due __free =
			depth >= frames->len ?
				xstrdup("-") :
				xasprintf(
					"%s+%#lx (%s)", frame__name(frames->at[depth]),
					true_offset(sample, depth),
					basename(
						truth__object_of(viewing->truth, frames->at[depth], sample->pid) ?:
							""));
		char *seen __free =
			frame ? xasprintf("%s (%s)", frame->symbol, basename(frame->object ?: "")) :
				xstrdup("-");

		result__note(viewing->result, "%c %-5zu %-44s %s",
			     is_wrong_at(viewing->truth, sample, depth, shown) ? '!' : ' ', depth,
			     due, seen);
	}
}

static void compare_place(struct comparison *comparison, const struct true_sample *sample,
			  const struct shown_sample *shown)
{
	const struct visit *visit = sample->place->visits;
	size_t depth = 0, depths = MAX(shown->frames.len, sample->least_frames);
	enum wrong wrong = shown->frames.len ? WRONG_FRAMES : WRONG_NO_FRAMES;
	bool is_first;
	bool misnamed =
		!streq(shown->comm, visit->comm) || (shown->pid && shown->pid != visit->pid);
	char *how __free = NULL;

	while (depth < depths && !is_wrong_at(comparison->viewing->truth, sample, depth, shown))
		depth++;
	is_first = (misnamed && !comparison->wrongs[WRONG_COMM].count) ||
		   (depth < depths && !comparison->wrongs[wrong].count);
	if (misnamed) {
		char *name __free =
			xasprintf("'%s' of process %u is shown as '%s' of %u", visit->comm,
				  visit->pid, shown->comm, shown->pid ? shown->pid : visit->pid);

		add_wrong(comparison, WRONG_COMM, sample, name);
	}
	if (depth < depths) {
		how = xasprintf("frame %zu should be %s, and is %s", depth,
				depth < sample->place->frames.len ?
					frame__name(sample->place->frames.at[depth]) :
					"absent",
				depth < shown->frames.len ? shown->frames.at[depth].symbol :
							    "absent");
		add_wrong(comparison, wrong, sample, how);
		truth__note_object(
			comparison->viewing->truth,
			depth < sample->place->frames.len ? sample->place->frames.at[depth] : "",
			&comparison->object);
	}
	if (is_first)
		list_frames(comparison->viewing, sample, shown, how ? depth : 0);
}

/* A reader that waits for a deferred chain shows its sample when that comes. */
static void check_order(struct comparison *comparison, const struct shown_sample *shown)
{
	const struct truth *truth = comparison->viewing->truth;
	size_t late = moments__from(&truth->late, (struct moment){ shown->tid, shown->time });
	bool was_late = late < truth->late.len && truth->late.at[late].tid == shown->tid &&
			truth->late.at[late].time - shown->time < shown->time_step;

	if (shown->time < comparison->newest && !was_late && !truth->defers)
		violations__add(&comparison->order, "task %u at %lu comes after %lu", shown->tid,
				shown->time, comparison->newest);
	/* One that was moved ahead is held against the next alone. */
	comparison->newest = shown->time;
}

/* The first of that task, time and event that has not been shown yet. */
static const struct true_sample *claim(struct comparison *comparison,
				       const struct shown_sample *shown)
{
	const struct truth *truth = comparison->viewing->truth;

	for (size_t i = truth__sample_from(truth, (struct moment){ shown->tid, shown->time });
	     i < truth->samples.len; i++) {
		const struct true_sample *sample = &truth->samples.at[i];

		if (sample->tid != shown->tid || sample->time - shown->time >= shown->time_step)
			break;
		if (!comparison->shown[i] &&
		    (!shown->event || event__is_shown_as(sample->event, shown->event))) {
			comparison->shown[i] = true;
			return sample;
		}
	}
	return NULL;
}

static void take(void *context, const struct shown_sample *shown)
{
	struct comparison *comparison = context;
	const struct true_sample *sample = claim(comparison, shown);
	char *how __free = NULL;

	check_order(comparison, shown);
	/* A timer may also be a member of another event's group. */
	if (!sample && shown->event && !comparison->viewing->truth->others_read &&
	    (event__is_shown_as("cpu-clock", shown->event) ||
	     event__is_shown_as("task-clock", shown->event)))
		add_wrong(comparison, WRONG_INVENTED,
			  &(struct true_sample){ shown->tid, .time = shown->time }, shown->event);
	if (!sample)
		return;
	if (shown->period && shown->period != sample->period) {
		how = xasprintf("%s has %lu, and not %lu", sample->event, shown->period,
				sample->period);
		add_wrong(comparison, WRONG_PERIOD, sample, how);
	}
	if (sample->spins && sample->is_timer)
		compare_place(comparison, sample, shown);
}

static void report(struct comparison *comparison)
{
	static const char *const wrongs[WRONGS][2] = {
		[WRONG_COMM] = { "name", "shows samples under a wrong name" },
		[WRONG_FRAMES] = { "frames", "shows samples with wrong frames" },
		[WRONG_NO_FRAMES] = { "no-frames", "shows samples with no frame" },
		[WRONG_PERIOD] = { "period", "shows samples with a wrong period" },
		[WRONG_INVENTED] = { "invented", "shows samples that the recording does not hold" },
		[WRONG_ABSENT] = { "absent", "leaves samples out" },
	};
	static const char *const unwinders[] = { "none", "fp", "dwarf", "deferred" };
	struct finding *finding;

	for (enum wrong wrong = 0; wrong < WRONGS; wrong++) {
		finding = viewing__report(comparison->viewing, &comparison->wrongs[wrong],
					  KIND_WRONG_SAMPLE, wrongs[wrong][0], wrongs[wrong][1]);
		if (finding) {
			facts__list(&finding->facts, FACT_SCENES, &comparison->scenes[wrong]);
			facts__number(&finding->facts, FACT_SCENE_COUNT,
				      comparison->scenes[wrong].len);
			if (wrong == WRONG_FRAMES || wrong == WRONG_NO_FRAMES)
				facts__text(&finding->facts, FACT_OBJECT, comparison->object);
			facts__text(&finding->facts, FACT_UNWINDER,
				    unwinders[comparison->unwinder]);
		}
		strv__free(&comparison->scenes[wrong]);
	}
	finding = viewing__report(comparison->viewing, &comparison->order, KIND_MISORDERED, "order",
				  "shows samples out of their order in time");
	if (finding)
		facts__text(&finding->facts, FACT_AGAINST, "shown");
}

void profile__check_frames(const struct viewing *viewing)
{
	const struct truth *truth = viewing->truth;
	bool *shown __free = xcalloc(truth->samples.len + 1, sizeof(*shown));
	struct comparison comparison = { viewing, shown };

	script__read(viewing->path, take, &comparison);
	for (size_t i = 0; i < truth->samples.len; i++) {
		if (!shown[i])
			add_wrong(&comparison, WRONG_ABSENT, &truth->samples.at[i],
				  truth->samples.at[i].event);
	}
	report(&comparison);
}
