// SPDX-License-Identifier: GPL-2.0-only
/* wrong-total: what "perf report" sums up for each thread and each symbol of the call tree. */
#include <search.h>

#include "formats/shown.h"
#include "oracles/profile/profile.h"

/* It prints a share with two decimals, and sums in single precision at worst. */
#define ROUNDING (0.005 + 100.0 / (1 << 23))

struct sums {
	u64 samples, period;
};

/* A thread and a symbol; or, with the symbol "", that thread's samples whose stack is not known. */
struct cell {
	u32 tid;
	const char *symbol;
	struct sums self, shown;
	u64 below_least, below_most; /* the period of the samples that have it in their stack */
	const struct true_sample *last;
	double shown_children;
	unsigned int rows;
};

struct table {
	const struct viewing *viewing;
	const char *event; /* the first timer */
	void *index;
	VEC(struct cell *) cells;
	struct sums total, shown_total;
	bool has_callers, shows_children;
};

static int compare_cells(const void *left, const void *right)
{
	const struct cell *a = left, *b = right;

	return a->tid != b->tid ? (a->tid > b->tid ? 1 : -1) : strcmp(a->symbol, b->symbol);
}

static struct cell *cell_of(struct table *table, u32 tid, const char *symbol)
{
	const struct cell key = { tid, symbol };
	struct cell **found = tfind(&key, &table->index, compare_cells), *cell;

	if (found)
		return *found;
	cell = *vec_push(&table->cells) = xcalloc(1, sizeof(*cell));
	*cell = (struct cell){ tid, text__keep(symbol) };
	tsearch(cell, &table->index, compare_cells);
	return cell;
}

static void add(struct sums *sums, u64 samples, u64 period)
{
	sums->samples += samples;
	sums->period += period;
}

static void enter_sample(struct table *table, const struct true_sample *sample)
{
	const struct place *place = sample->place;

	add(&table->total, 1, sample->period);
	if (place)
		add(&cell_of(table, sample->tid, place->frames.at[0])->self, 1, sample->period);
	if (!sample->spins && sample->in_tree)
		add(&cell_of(table, sample->tid, "")->self, 1, sample->period);
	/* Outside the tree, a frame pointer may be anything, and so may the stack that it leads to.
	 */
	if (!sample->spins)
		cell_of(table, sample->tid, "")->below_most += sample->period;
	table->has_callers |= sample->spins && sample->least_frames > 1;
	for (size_t depth = 0; place && sample->spins && depth < place->frames.len; depth++) {
		struct cell *cell =
			cell_of(table, sample->tid, frame__name(place->frames.at[depth]));

		/* A function that recurses has each sample once. */
		if (cell->last == sample)
			continue;
		cell->last = sample;
		cell->below_least += depth < sample->least_frames ? sample->period : 0;
		cell->below_most +=
			depth < MAX(sample->least_frames, 1) || sample->unwinder == UNWINDER_DWARF ?
				sample->period :
				0;
	}
}

static void take_row(void *context, const struct shown_row *row)
{
	struct table *table = context;
	struct cell *cell;

	if (!event__is_shown_as(table->event, row->event))
		return;
	add(&table->shown_total, row->samples, row->period);
	table->shows_children |= row->children >= 0;

	if (!truth__object_of(table->viewing->truth, row->symbol, 0))
		return;
	cell = cell_of(table, row->tid, row->symbol);
	add(&cell->shown, row->samples, row->period);
	cell->shown_children += MAX(row->children, 0);
	cell->rows++;
}

/* Only a leaf's samples are placed. Those in the rest of the tree may be any caller's. */
static void check_self(const struct table *table, const struct cell *cell, const struct cell *loose,
		       struct violations *wrong)
{
	struct sums slack = cell->self.samples ? (struct sums){} : loose->self;

	if (cell->shown.samples - cell->self.samples > slack.samples ||
	    cell->shown.period - cell->self.period > slack.period)
		violations__add(
			wrong,
			"%s in task %u has %lu samples with a period of %lu, and is shown with %lu and %lu",
			cell->symbol, cell->tid, cell->self.samples, cell->self.period,
			cell->shown.samples, cell->shown.period);
}

static void check_children(const struct table *table, const struct cell *cell,
			   const struct cell *loose, struct violations *wrong)
{
	double percent = 100.0 / (double)table->total.period,
	       rounding = ROUNDING * MAX(cell->rows, 1);
	double least = (double)cell->below_least * percent,
	       most = (double)(cell->below_most + loose->below_most) * percent;

	if (cell->shown_children < least - rounding || cell->shown_children > most + rounding)
		violations__add(wrong,
				"%s in task %u has from %.2f%% to %.2f%%, and is shown with %.2f%%",
				cell->symbol, cell->tid, least, most, cell->shown_children);
}

static void name_object(struct finding *finding, const char *object)
{
	if (finding)
		facts__text(&finding->facts, FACT_OBJECT, object);
}

static void compare(struct table *table)
{
	const struct viewing *viewing = table->viewing;
	struct violations self = {}, children = {};
	bool owes_children = streq(viewing->reader->prints, "children") && table->has_callers;

	const char *object;

	if (table->shown_total.samples != table->total.samples ||
	    table->shown_total.period != table->total.period)
		violations__add(
			&self,
			"%s has %lu samples with a period of %lu in all, and is shown with %lu and %lu",
			table->event, table->total.samples, table->total.period,
			table->shown_total.samples, table->shown_total.period);
	object = self.count ? "" : NULL;
	for (size_t i = 0; i < table->cells.len; i++) {
		const struct cell *cell = table->cells.at[i],
				  *loose = cell_of(table, cell->tid, "");
		u64 before = self.count + children.count;

		if (cell == loose)
			continue;
		check_self(table, cell, loose, &self);
		if (owes_children && table->shows_children)
			check_children(table, cell, loose, &children);
		if (self.count + children.count > before)
			truth__note_object(viewing->truth, cell->symbol, &object);
	}
	name_object(viewing__report(viewing, &self, KIND_WRONG_TOTAL, "self", "shows wrong totals"),
		    object);
	if (owes_children && !table->shows_children)
		violations__add(&children, "it has no column Children");
	name_object(viewing__report(viewing, &children, KIND_WRONG_TOTAL,
				    table->shows_children ? "children" : "no-children",
				    "shows wrong shares of callers"),
		    table->shows_children ? object : NULL);
}

void profile__check_table(const struct viewing *viewing)
{
	struct table table = { viewing };

	vec_for_each(sample, &viewing->truth->samples)
		table.event = !table.event && sample->is_timer ? sample->event : table.event;
	if (!table.event)
		return;
	vec_for_each(sample, &viewing->truth->samples) {
		if (sample->event == table.event)
			enter_sample(&table, sample);
	}
	table__read(viewing->path, take_row, &table);
	compare(&table);
	tdestroy(table.index, free);
	free(table.cells.at);
}
