// SPDX-License-Identifier: GPL-2.0-only
/* A table for each event, after "# Samples: N of event 'NAME'" and a line that names the columns.
 */
#include "formats/shown.h"

static void split_cells(struct strv *cells, char *line)
{
	strv__free(cells);
	for (char *cell; (cell = strsep(&line, ";"));) {
		text__trim(cell);
		strv__add(cells, cell);
	}
}

/* Under the first heading that ends so; or NULL. */
static const char *cell_under(const struct strv *headings, const struct strv *cells,
			      const char *ending)
{
	for (size_t i = 0; i < headings->len && i < cells->len; i++) {
		const char *found = strstr(headings->at[i], ending);

		if (streq(found, ending))
			return cells->at[i];
	}
	return NULL;
}

static bool fill_row(struct shown_row *row, const struct strv *headings, const struct strv *cells)
{
	const char *task = cell_under(headings, cells, ":Command"),
		   *symbol = cell_under(headings, cells, "Symbol");
	const char *samples = cell_under(headings, cells, "Samples"),
		   *period = cell_under(headings, cells, "Period");
	const char *children = cell_under(headings, cells, "Children");

	if (!task || !symbol || !samples || !period || !strchr(symbol, ' '))
		return false;
	row->tid = (u32)strtoul(task, NULL, 10);
	/* After "[.] ". */
	row->symbol = strchr(symbol, ' ') + 1;
	row->samples = strtoull(samples, NULL, 10);
	row->period = strtoull(period, NULL, 10);
	row->children = children ? strtod(children, NULL) : -1;
	return true;
}

bool table__read(const char *path, void (*take)(void *context, const struct shown_row *row),
		 void *context)
{
	struct strv headings __strv = {}, cells __strv = {};
	FILE *file = fopen(path, "re");
	struct shown_row row = {};
	char *line __free = NULL;
	size_t room = 0;

	if (!file)
		return false;
	while (getline(&line, &room, file) >= 0) {
		const char *event = starts_with(line, "# Samples: ") ? strchr(line, '\'') : NULL;

		if (event) {
			event++;
			row.event = text__keepf("%.*s", (int)strcspn(event, "'"), event);
		} else if (*line == '#' && strchr(line, ';')) {
			split_cells(&headings, line + 1);
		} else if (*line != '#' && row.event) {
			split_cells(&cells, line);
			if (fill_row(&row, &headings, &cells))
				take(context, &row);
		}
	}
	fclose(file);
	return true;
}
