// SPDX-License-Identifier: GPL-2.0-only
/* A recording against made-up copies of its rings. */
#include "recording.h"
#include "tapped.h"
#include "unit.h"

#define SAMPLE_BYTES 40u

static void write_image(char *path, const struct image *image)
{
	FILE *out = fopen(path, "we");

	if (!out || (image->len && fwrite(image->at, image->len, 1, out) != 1) || fclose(out))
		die(EXIT_BROKEN, "cannot write %s", path);
	free(path);
}

/* The first ring had the records, of which the tap missed some bytes. The others had none. */
static struct result compare(const struct image *records, u64 missed, size_t rings,
			     struct source source)
{
	const struct plan plan = { .events = { { USUAL, .id = 100 } } };
	const struct look look = { .head = records->len,
				   .from = missed,
				   .bytes = records->len - missed };
	struct evidence evidence __evidence = { dir__temporary() };
	char *copies __free = xasprintf("%s/" TAP_FOLDER, evidence.dir);
	struct image file = assemble(&plan, records), copy = {};

	*evidence__note(&evidence, tapping) =
		(struct tapping){ .timed = true, .counted_loss = true };
	dir__make(copies);
	write_image(xasprintf("%s/%s", evidence.dir, source.path), &file);
	*vec_push(&evidence.source) = source;
	put_bytes(&copy, &look, sizeof(look));
	put_bytes(&copy, records->at + missed, look.bytes);
	for (size_t i = 0; i < rings; i++) {
		u64 head = i ? 0 : records->len;

		*evidence__note(&evidence, ring) =
			(struct ring){ .bytes = 1 << 20, .tail = head, .head = head };
		write_image(ring_copy__path(evidence.dir, i), i ? &(struct image){} : &copy);
	}
	return judge_tapped(&evidence);
}

/* A coarse clock gives them one time. The first, which the tap missed, equals a much later one. */
TEST(equal_samples_far_apart_are_no_loss_however_many_rings_share_the_window)
{
	struct image records = {};
	struct result result;

	put_sample(&records, 100, 7);
	for (int i = 0; i < 900; i++)
		put_sample(&records, 101, 7);
	put_sample(&records, 100, 7);
	for (u64 time = 8; time < 2000; time++)
		put_sample(&records, 100, time);
	result = compare(&records, SAMPLE_BYTES, 200, (struct source){ "made", "file" });
	EXPECT_STREQ("", result.findings.len ? result.findings.at[0].message : "");
	result__free(&result);
}

TEST(a_copy_with_no_original_holds_none_of_the_records)
{
	struct image records = {};
	struct result result;

	put_sample(&records, 100, 7);
	result = compare(&records, 0, 1, (struct source){ "made", "file", .is_copy = true });
	EXPECT_TRUE(!!result__finding(&result, KIND_SILENT_LOSS));
	result__free(&result);
}

TEST_HARNESS_MAIN
