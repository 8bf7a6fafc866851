// SPDX-License-Identifier: GPL-2.0-only
#include "check/books.h"

void books__open(struct books *books, const struct ledger *ledger, const struct history *history)
{
	*books = (struct books){ .ledger = ledger, .history = history, .whole = true };
	books->accounts = xcalloc(ledger->streams, sizeof(*books->accounts));
	for (u32 i = 0; i < ledger->streams; i++) {
		struct account *account = &books->accounts[i];

		account->end = books__span_start(books, history->windows.len, i);
		account->seen = xcalloc((account->end - ledger->first) / 64 + 1, sizeof(u64));
	}
}

void books__close(struct books *books)
{
	for (u32 i = 0; i < books->ledger->streams; i++) {
		free(books->accounts[i].seen);
		free(books->accounts[i].lanes.at);
	}
	free(books->accounts);
}

u64 books__span_start(const struct books *books, size_t window, u32 stream)
{
	return window ? books->history->windows.at[window - 1].spans[stream].end :
			books->ledger->first;
}

u64 books__next(const struct books *books, u32 stream, u64 from, u64 to, bool seen)
{
	const u64 *words = books->accounts[stream].seen;

	while (from < to) {
		u64 bit = from - books->ledger->first;
		u64 rest = (seen ? words[bit / 64] : ~words[bit / 64]) >> bit % 64;

		if (rest)
			return MIN(from + (u64)__builtin_ctzll(rest), to);
		from += 64 - bit % 64;
	}
	return to;
}

u64 books__seen_until(const struct books *books, u32 stream, u64 from, u64 to)
{
	while (to > from) {
		u64 bit = to - 1 - books->ledger->first;
		u64 rest = books->accounts[stream].seen[bit / 64] << (63 - bit % 64);

		if (rest)
			return MAX(to - (u64)__builtin_clzll(rest), from);
		to -= bit % 64 + 1;
	}
	return from;
}

u64 books__count_missing(const struct books *books, u32 stream, u64 from, u64 to)
{
	u64 missing = 0;

	while (from < to) {
		u64 bit = from - books->ledger->first, bits = MIN(64 - bit % 64, to - from);
		u64 absent = ~books->accounts[stream].seen[bit / 64] >> bit % 64;

		missing += (u64)__builtin_popcountll(absent << (64 - bits));
		from += bits;
	}
	return missing;
}

enum demand books__demand(const struct books *books, const struct span *span)
{
	if (span->demand != DEMAND_CLOSING)
		return span->demand;
	return books->source.lost_totals ? DEMAND_REQUIRED : DEMAND_EDGE;
}

u64 books__emitted(const struct books *books, enum demand demand)
{
	u64 emitted = 0;

	for (size_t window = 0; window < books->history->windows.len; window++) {
		const struct span *spans = books->history->windows.at[window].spans;

		for (u32 i = 0; i < books->ledger->streams; i++) {
			if (books__demand(books, &spans[i]) == demand)
				emitted += spans[i].end - books__span_start(books, window, i);
		}
	}
	return emitted;
}

u64 books__reported_lost(const struct books *books)
{
	return add_capped(books->has_totals ? books->total_lost : books->ring_lost,
			  books->further_lost);
}

u64 books__slack(const struct books *books, bool by_totals)
{
	const struct history *history = books->history;
	u64 slack = history->unstamped == UNBOUNDED ? UNBOUNDED :
						      excess(history->unstamped, books->unstamped);

	slack = add_capped(slack,
			   add_capped(history->earlier.unstamped, history->earlier.sideband));
	if (by_totals)
		return add_capped(slack,
				  books->source.stamped_event_tracks ? history->sideband : 0);
	return add_capped(slack, books->source.other_events ? UNBOUNDED : history->sideband);
}
