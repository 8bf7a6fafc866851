// SPDX-License-Identifier: GPL-2.0-only
/* wrong-header: what a recording says of the objects and of the machine. */
#include "base/file.h"
#include "oracles/profile/profile.h"

#define MOST_BYTES (4 << 20)

FACT(SHOWN, "shown", TEXT, "the command line that a header gives");

static bool was_sampled(const struct truth *truth, const struct object *object)
{
	vec_for_each(sample, &truth->samples) {
		if (sample->place &&
		    truth__object_of(truth, sample->place->frames.at[0], 0) == object->path)
			return true;
	}
	return false;
}

/* An id that is shorter than the longest may be padded with zeros. */
static bool is_listed_as(const char *line, const struct object *object)
{
	return starts_with(line, object->build_id) &&
	       line[strlen(object->build_id) + strspn(line + strlen(object->build_id), "0")] == ' ';
}

/* "BUILD_ID PATH" */
void profile__check_build_ids(const struct viewing *viewing)
{
	char *text __free = file__read(viewing->path, MOST_BYTES, NULL);
	struct violations wrong = {};

	struct finding *finding;
	u64 listed = 0;

	vec_for_each(object, evidence__all(viewing->truth->evidence, object)) {
		char *ending __free = xasprintf(" %s\n", object->path);
		const char *line = text ? strstr(text, ending) : NULL;

		listed += !!line;
		while (line && line > text && line[-1] != '\n')
			line--;
		if (line && !is_listed_as(line, object))
			violations__add(&wrong, "%s has the id %s, and is listed with '%.*s'",
					object->name, object->build_id, (int)strcspn(line, " "),
					line);
		else if (!line && was_sampled(viewing->truth, object))
			violations__add(&wrong, "%s has samples, and is not listed", object->name);
	}
	finding = viewing__report(viewing, &wrong, KIND_WRONG_HEADER, "build-ids",
				  "is wrong about objects");
	if (finding)
		facts__number(&finding->facts, FACT_READER_SHOWED, listed);
}

/* "# NAME : VALUE", for the caller to free. */
static char *shown_value(const char *text, const char *name)
{
	char *label __free = xasprintf("\n# %s : ", name), *value;
	const char *line = text ? strstr(text, label) : NULL;

	line = line ? line + strlen(label) : "";
	value = xasprintf("%.*s", (int)strcspn(line, "\n"), line);
	text__trim(value);
	return value;
}

/* It begins with perf's own path, as perf finds it. */
static void check_command_line(const struct viewing *viewing, const char *arguments,
			       const char *shown)
{
	char *escaped __free = text__replace(arguments, "'", "\\'");
	struct violations wrong = {};
	struct finding *finding;

	if (!streq(shown + excess(strlen(shown), strlen(escaped)), escaped))
		violations__add(&wrong, "'%.90s' is shown as '%.120s'", arguments, shown);
	finding = viewing__report(viewing, &wrong, KIND_WRONG_HEADER, "cmdline",
				  "is wrong about the command line");
	if (finding)
		facts__text(&finding->facts, FACT_SHOWN, shown);
}

void profile__check_header(const struct viewing *viewing)
{
	char *text __free = file__read(viewing->path, MOST_BYTES, NULL);
	struct violations wrong = {};

	vec_for_each(feature, evidence__all(viewing->truth->evidence, feature)) {
		char *value __free = shown_value(text, feature->name);

		if (streq(feature->name, "cmdline"))
			check_command_line(viewing, feature->value, value);
		else if (!streq(value, feature->value))
			violations__add(&wrong, "%s is '%.90s', and is shown as '%.90s'",
					feature->name, feature->value, value);
	}
	viewing__report(viewing, &wrong, KIND_WRONG_HEADER, "features",
			"is wrong about the machine");
}
