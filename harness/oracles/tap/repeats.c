// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/repeats.h"

/* A round over 16 MB of rings, with the smallest samples. */
#define MOST_RECORDS (1u << 19)
#define SMALLEST_SAMPLE 32

void repeats__open(struct repeats *repeats, u64 bytes)
{
	u64 size = MOST_RECORDS;

	while (size > 1 && size / 2 > bytes / SMALLEST_SAMPLE)
		size /= 2;
	*repeats = (struct repeats){ .origins = xcalloc(size, sizeof(*repeats->origins)),
				     .run = NOT_FOUND };
	hash_window__open(&repeats->window, size);
}

static struct origin *origin_of(const struct repeats *repeats, u64 number)
{
	return &repeats->origins[hash_window__slot(&repeats->window, number)];
}

/* A reread goes on to the last record that was then taken from its ring. */
static void end_run(struct repeats *repeats)
{
	const struct origin *last, *next;

	if (repeats->run == NOT_FOUND)
		return;
	last = origin_of(repeats, repeats->run);
	next = origin_of(repeats, repeats->run + 1);
	repeats->misshapen |= repeats->run + 1 < repeats->window.count && last->ring >= 0 &&
			      last->ring == next->ring && last->round == next->round;
	repeats->run = NOT_FOUND;
}

bool repeats__close(struct repeats *repeats)
{
	end_run(repeats);
	hash_window__close(&repeats->window);
	free(repeats->origins);
	return !repeats->misshapen;
}

bool repeats__has_seen(const struct repeats *repeats, u64 hash)
{
	return hash_window__find(&repeats->window, hash, NOT_FOUND) != NOT_FOUND;
}

bool repeats__take(struct repeats *repeats, u64 hash, bool in_step)
{
	struct origin *origin;

	if (repeats->run != NOT_FOUND &&
	    hash_window__is(&repeats->window, repeats->run + 1, hash)) {
		repeats->run++;
	} else {
		end_run(repeats);
		repeats->run = hash_window__find(&repeats->window, hash, NOT_FOUND);
	}
	if (repeats->run == NOT_FOUND)
		return false;
	origin = origin_of(repeats, repeats->run);
	repeats->misshapen |= origin->repeated || (in_step && origin->round == repeats->round);
	origin->repeated = true;
	return true;
}

void repeats__add(struct repeats *repeats, u64 hash, int ring)
{
	end_run(repeats);
	*origin_of(repeats, hash_window__add(&repeats->window, hash)) =
		(struct origin){ repeats->round, ring };
}
