// SPDX-License-Identifier: GPL-2.0-only
/* wrong-total: folded stacks, as flame graphs are drawn from. They have no time and no thread. */
#include "formats/shown.h"
#include "oracles/profile/profile.h"

struct stack {
	const char *frames; /* from the root on, between ";" */
	u64 samples, shown;
	const struct place *place; /* of its first sample */
};

struct folding {
	const struct truth *truth;
	VEC(struct stack) stacks;
	u64 loose; /* samples in the tree whose stack is not known to the frame */
	u64 period, largest;
};

/* There are a few for each scene, however many streams there are. */
static struct stack *stack_of(struct folding *folding, const struct strv *frames)
{
	char *joined __free = strv__join(frames, ";");

	vec_for_each(stack, &folding->stacks) {
		if (streq(stack->frames, joined))
			return stack;
	}
	*vec_push(&folding->stacks) = (struct stack){ text__keep(joined) };
	return &folding->stacks.at[folding->stacks.len - 1];
}

static void enter_sample(struct folding *folding, const struct true_sample *sample)
{
	struct strv frames __strv = {};
	struct stack *stack;

	folding->period = sample->period;
	if (!sample->spins || (sample->unwinder == UNWINDER_DWARF &&
			       sample->least_frames < sample->place->frames.len)) {
		folding->loose += sample->in_tree;
		return;
	}
	for (size_t depth = MIN(sample->least_frames, sample->place->frames.len); depth--;)
		strv__add(&frames, frame__name(sample->place->frames.at[depth]));
	stack = stack_of(folding, &frames);
	if (!stack->samples++)
		stack->place = sample->place;
}

/* Before the first frame of the tree, a tool may put the names of a process and a thread. */
static void take(void *context, const struct strv *shown, u64 count)
{
	struct folding *folding = context;
	struct strv frames __strv = {};

	strv_for_each(frame, shown) {
		if (frames.len || truth__object_of(folding->truth, frame, 0))
			strv__add(&frames, frame);
	}
	if (!frames.len)
		return;
	stack_of(folding, &frames)->shown += count;
	folding->largest = MAX(folding->largest, count);
}

static bool has_frame_in(const struct folding *folding, const struct stack *stack,
			 const char *object)
{
	strv_for_each(frame, &stack->place->frames) {
		if (streq(truth__object_name(folding->truth, frame), object))
			return true;
	}
	return false;
}

/* Frames without a symbol are left out, which moves their samples to a shorter stack. */
static bool only_lacks_symbols_of(const struct folding *folding, const char *object, u64 unit)
{
	u64 missing = 0, surplus = 0;

	vec_for_each(stack, &folding->stacks) {
		u64 owed = stack->samples * unit;

		if (stack->shown < owed && !has_frame_in(folding, stack, object))
			return false;
		missing += excess(owed, stack->shown);
		surplus += excess(stack->shown, owed);
	}
	return surplus <= missing + folding->loose * unit;
}

void profile__check_folded(const struct viewing *viewing)
{
	struct folding folding = { viewing->truth, .loose = viewing->truth->others_in_tree };
	struct violations wrong = {};
	struct finding *finding;
	const char *sole = NULL;
	u64 unit;

	vec_for_each(sample, &viewing->truth->samples) {
		if (sample->is_timer)
			enter_sample(&folding, sample);
	}
	folded__read(viewing->path, take, &folding);
	/* Some tools count samples, and some their periods. */
	unit = folding.period && folding.largest >= folding.period ? folding.period : 1;
	/* Of those that would do, the last is the deepest in the stacks. */
	vec_for_each(object, evidence__all(viewing->truth->evidence, object))
		sole = only_lacks_symbols_of(&folding, object->name, unit) ? object->name : sole;
	vec_for_each(stack, &folding.stacks) {
		u64 more = (excess(stack->shown, stack->samples * unit) + unit - 1) / unit;

		if (stack->shown >= stack->samples * unit && more <= folding.loose)
			folding.loose -= more;
		else
			violations__add(&wrong, "%lu samples are shown, and not %lu, for %s",
					stack->shown / unit, stack->samples, stack->frames);
	}
	finding = viewing__report(viewing, &wrong, KIND_WRONG_TOTAL, "stacks",
				  "shows stacks with a wrong count");
	if (finding)
		facts__text(&finding->facts, FACT_OBJECT, sole);
	free(folding.stacks.at);
}
