// SPDX-License-Identifier: GPL-2.0-only
/* What options promise of the recorder's own process. */
#include "oracles/options/options.h"

#define MOST_AIO_BLOCKS 4
/* perf lowers a threshold to a quarter of a ring, which may be one of its default size. */
#define QUARTER_OF_USUAL_RING (128u << 10)

static void check_range(const struct inquiry *inquiry, const char *option, const char *what,
			u64 least, u64 got, u64 most)
{
	const char *how = violations__of_range(what, least, got, most);

	if (how)
		inquiry__ignored(inquiry, option, how);
}

bool process__check_effect(const struct inquiry *inquiry, const char *name, const char *option,
			   const char *what, u64 least, u64 most)
{
	vec_for_each(effect, evidence__all(inquiry->evidence, effect)) {
		if (!streq(effect->name, name))
			continue;
		check_range(inquiry, option, what, least, effect->got, most);
		return true;
	}
	return false;
}

bool process__check_affinity(const struct inquiry *inquiry)
{
	return process__check_effect(inquiry, "--affinity", "--affinity", "CPUs that it runs on", 1,
				     1);
}

bool process__check_readers(const struct inquiry *inquiry)
{
	return process__check_effect(inquiry, "--threads", "--threads",
				     "CPUs without a thread that is placed as asked", 0, 0);
}

bool process__check_priority(const struct inquiry *inquiry)
{
	u64 due = strtoul(inquiry__given(inquiry, "realtime") ?: "", NULL, 10);

	return !due || process__check_effect(inquiry, "--realtime", "--realtime",
					     "levels of priority", due, due);
}

/* A recorder may have rings for its own ends too, of any size. */
bool process__check_rings(const struct inquiry *inquiry)
{
	const mapping_list *mappings = evidence__all(inquiry->evidence, mapping);
	u64 due = inquiry->options.tool ? inquiry->evidence->terms.ring_bytes : 0;

	vec_for_each(mapping, mappings) {
		if (mapping->bytes == due)
			return true;
	}
	if (mappings->len && due)
		inquiry__ignored(inquiry, "-m",
				 text__keepf("its rings have %lu bytes, and not %lu",
					     mappings->at->bytes, due));
	return true;
}

bool process__check_delay(const struct inquiry *inquiry)
{
	double seconds = inquiry->evidence->ending.seconds_to_start;
	u64 ms;

	if (text__to_u64(inquiry__given(inquiry, "delay") ?: "", &ms) && seconds > 0 &&
	    seconds * 1000 < (double)ms)
		inquiry__ignored(inquiry, "--delay", "it began to record sooner");
	return true;
}

/* Under -v, perf says what it has made of this and the next. One that lacks it ignores the setting.
 */
bool process__check_aio(const struct inquiry *inquiry)
{
	const char *blocks = inquiry__said(inquiry, "\nnr_cblocks: ");
	const char *aio =
		inquiry__given(inquiry, "aio") ?: inquiry__configured(inquiry, "record.aio");
	u64 due = aio && !inquiry__is_negated(inquiry, "aio") ? MAX(strtoul(aio, NULL, 0), 1) : 0;

	if (!blocks || !inquiry->is_plain || !inquiry->abilities->has_aio)
		return false;
	check_range(inquiry, "--aio", "control blocks", MIN(due, MOST_AIO_BLOCKS),
		    strtoul(blocks, NULL, 10), due);
	return true;
}

bool process__check_flush(const struct inquiry *inquiry)
{
	const struct terms *terms = &inquiry->evidence->terms;
	const char *flush = inquiry__said(inquiry, "\nmmap flush: ");
	u64 quarter =
		MIN(terms->ring_bytes ? terms->ring_bytes / 4 : UNBOUNDED, QUARTER_OF_USUAL_RING);

	if (!flush || !inquiry->is_plain || !terms->flush_bytes)
		return false;
	check_range(inquiry, "--mmap-flush", "bytes that it waits for",
		    MIN(terms->flush_bytes, quarter), strtoul(flush, NULL, 10), terms->flush_bytes);
	return true;
}
