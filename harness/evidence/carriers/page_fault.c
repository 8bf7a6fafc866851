// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps in the addresses of page faults. These fall in a region of 2^36 bytes, for
 * which even 39-bit address spaces have room. Each stream has a share of it, and
 * walks through its pages in order.
 */
#include <sys/mman.h>
#include <unistd.h>

#include "evidence/carriers/carrier.h"

#define REGION_BITS 36
/* Pages are given back in batches, which frees their page tables too. */
#define RELEASE_PAGES 512u

/* log2 of the bytes in each stream's share. */
static unsigned int width(const struct ledger *ledger)
{
	unsigned int bits = REGION_BITS;

	for (u32 rest = ledger->streams - 1; rest; rest >>= 1)
		bits--;
	return bits;
}

static int prepare(struct ledger *ledger)
{
	/* Free in every usual layout, so that a new image finds it free again. */
	u64 wanted = ledger->region ?: 2ULL << REGION_BITS;
	size_t size = 1ULL << REGION_BITS;
	void *region = mmap((void *)wanted, size, PROT_READ,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (region == MAP_FAILED || (ledger->region && (u64)region != wanted))
		return fail(-ENOMEM,
			    "cannot reserve 64 GB of addresses for page faults (see 'ulimit -v')%s",
			    errno ? text__keepf(": %m") : "");
	/* A huge page would answer many stamps with one fault. */
	if (madvise(region, size, MADV_NOHUGEPAGE) && errno != EINVAL)
		return fail(-errno, "madvise: %m");
	ledger->region = (u64)region;
	ledger->page_shift = (u32)__builtin_ctzl((unsigned long)sysconf(_SC_PAGESIZE));
	return 0;
}

/*
 * The low bits of seq choose the page; the rest, plus a hash of those, the byte in it.
 * Reading maps the shared zero page, so the region costs no memory.
 */
static __attribute__((no_sanitize("address"))) int emit(struct stream *stream, u64 seq)
{
	const struct ledger *ledger = stream->ledger;
	unsigned int share = width(ledger), shift = ledger->page_shift;
	u64 page = low_bits(seq, share - shift),
	    batch = MIN((u64)RELEASE_PAGES << shift, 1ULL << share);
	u64 byte = mix64(stamp__key(ledger, stream->index) + page) + (seq >> (share - shift));
	u64 start = ((u64)stream->index << share) + (page << shift), end = start + (1ULL << shift);

	(void)*(const volatile char *)(ledger->region + start + low_bits(byte, shift));
	if (end % batch == 0 &&
	    madvise((void *)(ledger->region + end - batch), batch, MADV_DONTNEED))
		return fail(-errno, "madvise: %m");
	return 0;
}

static enum stamp_reading decode(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	unsigned int share = width(ledger), page_bits = share - ledger->page_shift;
	u64 offset = words[0] - ledger->region;
	u64 page = low_bits(offset >> ledger->page_shift, page_bits), lap;

	if (offset >> REGION_BITS)
		return STAMP_FOREIGN;
	stamp->stream = (u32)(offset >> share);
	lap = offset - mix64(stamp__key(ledger, stamp->stream) + page);
	stamp->seq = low_bits(lap, ledger->page_shift) << page_bits | page;
	return STAMP_INTACT;
}

static const struct carrier page_fault = {
	.name = "page-fault",
	.id = 1,
	.need = "page-faults",
	.summary = "stamps in the addresses of page faults, which need no root",
	.unprivileged = true,
	.sample_bytes = 48,
	.event = "page-faults",
	.words = { "addr" },
	.prepare = prepare,
	.emit = emit,
	.decode = decode,
	.width = width,
};
REGISTER(carrier, page_fault);
