// SPDX-License-Identifier: GPL-2.0-only
/* Emitting one stamped event through a system call or a page fault. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "workloads/workload.h"

/* As much as "--call-graph dwarf" copies by default. */
#define STACK_NOISE_WORDS (8192 / sizeof(u64))
/* Pages are given back in batches, which frees their page tables too. */
#define RELEASE_PAGES 512u

void stream__map_region(struct ledger *ledger)
{
	/* Free in every usual layout, so that a new image finds it free again. */
	u64 wanted = ledger->fault_base ? ledger->fault_base : 2ULL << FAULT_REGION_BITS;
	size_t size = 1ULL << FAULT_REGION_BITS;
	void *region = mmap((void *)wanted, size, PROT_READ,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (region == MAP_FAILED || (ledger->fault_base && (u64)region != wanted))
		workload__give_up(ledger, "cannot reserve 64 GB of addresses for page faults");
	/* A huge page would answer many stamps with one fault. */
	if (madvise(region, size, MADV_NOHUGEPAGE) && errno != EINVAL)
		workload__give_up(ledger, "madvise");
	ledger->fault_base = (u64)region;
	ledger->page_shift = (u32)__builtin_ctzl((unsigned long)sysconf(_SC_PAGESIZE));
}

/* Reading maps the shared zero page, so the region costs no memory. */
static __attribute__((no_sanitize("address"))) void touch(struct stream *stream, u64 seq)
{
	struct ledger *ledger = stream->ledger;
	u64 address = stamp__fault_address(ledger, stream->index, seq);
	u64 share = 1ULL << stamp__fault_share(ledger);
	u64 batch = MIN((u64)RELEASE_PAGES << ledger->page_shift, share);
	u64 offset = address - ledger->fault_base;
	u64 page_end = ((offset >> ledger->page_shift) + 1) << ledger->page_shift;

	(void)*(const volatile char *)address;
	if (page_end % batch == 0 &&
	    madvise((void *)(ledger->fault_base + page_end - batch), batch, MADV_DONTNEED))
		workload__give_up(ledger, "madvise");
}

/* Without a buffer, the call's first three arguments are free to carry filler. */
static inline long call(struct stream *stream, u64 seq, int fd, const char *buffer)
{
	const struct ledger *ledger = stream->ledger;
	u64 identity = stamp__identity(ledger, stream->index, stream->tid);
	u64 check = stamp__check_word(identity, seq);

	if (buffer)
		return syscall(SYS_write, (long)fd, buffer, 1L, identity, seq, check);
	return syscall(ledger->syscall, stamp__filler(ledger, check, 0),
		       stamp__filler(ledger, check, 1), stamp__filler(ledger, check, 2), identity,
		       seq, check);
}

static inline long emit(struct stream *stream, int fd, const char *buffer)
{
	u64 seq = ledger__emitted(stream->slot);
	long result = 0;

	if (stream->ledger->carrier == CARRIER_SYSCALL) {
		result = call(stream, seq, fd, buffer);
	} else {
		touch(stream, seq);
		if (buffer)
			result = write(fd, buffer, 1);
	}
	ledger__note(stream->slot, seq + 1);
	return result;
}

static __attribute__((noinline)) long emit_below_noise(struct stream *stream, int fd,
						       const char *buffer)
{
	u64 state =
		stamp__key(stream->ledger, stream->index) ^ mix64(ledger__emitted(stream->slot));
	volatile u64 noise[STACK_NOISE_WORDS];
	long result;

	for (size_t i = 0; i < STACK_NOISE_WORDS; i++)
		noise[i] = random_next(&state);
	result = emit(stream, fd, buffer);
	(void)noise[0];
	return result;
}

void stream__stamp(struct stream *stream)
{
	if (stream->ledger->payload == PAYLOAD_STACK)
		emit_below_noise(stream, -1, NULL);
	else
		emit(stream, -1, NULL);
}

long stream__stamp_write(struct stream *stream, int fd)
{
	if (stream->ledger->payload == PAYLOAD_STACK)
		return emit_below_noise(stream, fd, "t");
	return emit(stream, fd, "t");
}
