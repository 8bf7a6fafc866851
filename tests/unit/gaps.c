// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recording against a copy of its ring that has a gap. Records are spelt as letters: equal
 * letters are equal records, and a later letter has a later time.
 */
#include <fcntl.h>

#include "recording.h"
#include "tapped.h"

#include "unit.h"

#define RECORD_BYTES 40

/* One hit of a tracepoint gives a run of equal samples, which another record can interrupt. */
#define THROTTLED "abbbbcbd"
#define LONG_RUN "abbbbbbbbbbbbbbbbbbbbcbbbbbbbbbbbbbbbbbbbbd"

static void put_letters(struct image *image, const char *letters, size_t count)
{
	for (size_t i = 0; i < count; i++)
		put_sample(image, 100, (u64)letters[i]);
}

static void put_look(struct image *image, const char *ring, size_t from, size_t to)
{
	struct look look = { .head = to * RECORD_BYTES,
			     .from = from * RECORD_BYTES,
			     .bytes = (to - from) * RECORD_BYTES };

	put_bytes(image, &look, sizeof(look));
	put_letters(image, ring + from, to - from);
}

static void save(const char *dir, const char *name, struct image *image)
{
	char *path __free = xasprintf("%s/%s", dir, name);
	int fd __close = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

	if (file__write_all(fd, image->at, image->len))
		die(EXIT_BROKEN, "cannot write %s", path);
	image->len = 0;
}

/* The first finding, or "", if the tap has missed the ring's records from one up to another. */
static const char *judge(const char *ring, size_t from, size_t to, const char *recorded)
{
	static struct image image;
	const struct plan plan = { .pipe = true, .events = { { USUAL, .id = 100 } } };
	u64 bytes = strlen(ring) * RECORD_BYTES;
	char *dir __free = dir__temporary();
	char *copies __free = xasprintf("%s/" TAP_FOLDER, dir);
	struct evidence evidence __evidence = { xstrdup(dir) };
	static struct result result;

	dir__make(copies);
	put_look(&image, ring, 0, from);
	put_look(&image, ring, to, strlen(ring));
	save(copies, "0", &image);
	put_bytes(&image, "PERFILE2", 8);
	put_pipe_head(&image, &plan);
	put_letters(&image, recorded, strlen(recorded));
	save(dir, "data", &image);

	result__free(&result);
	evidence__note(&evidence, tapping)->timed = true;
	*evidence__note(&evidence, ring) =
		(struct ring){ .bytes = 4096, .tail = bytes, .head = bytes };
	*vec_push(&evidence.source) = (struct source){ "data", "data" };
	result = judge_tapped(&evidence);
	return result.findings.len ? result.findings.at[0].message : "";
}

TEST(a_true_recording_passes_wherever_the_gap_is)
{
	const char *const rings[] = { THROTTLED, LONG_RUN };

	for (size_t i = 0; i < ARRAY_SIZE(rings); i++) {
		for (size_t to = 0; to <= strlen(rings[i]); to++) {
			for (size_t from = 0; from <= to; from++) {
				const char *found = judge(rings[i], from, to, rings[i]);

				EXPECT_STREQ("", found)
				TH_LOG("%s, with a gap from %zu to %zu", rings[i], from, to);
			}
		}
	}
}

TEST(a_gap_among_equal_records_hides_no_defect_beside_it)
{
	EXPECT_TRUE(!!strstr(judge(THROTTLED, 1, 3, "abbbbdcb"), "after a later one"));
	EXPECT_TRUE(!!strstr(judge(THROTTLED, 1, 3, "abbbcbd"), "not in the recording"));
	EXPECT_TRUE(!!strstr(judge(THROTTLED, 1, 3, "abbbbbd"), "not in the recording"));
	EXPECT_STRNE("", judge(THROTTLED, 1, 3, "abbbbcbbd"));
}

TEST_HARNESS_MAIN
