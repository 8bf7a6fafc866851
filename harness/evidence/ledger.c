// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/ledger.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/cpus.h"
#include "base/file.h"

#define LEDGER_MAGIC 0x52454744454c5450ULL /* "PTLEDGER" */

_Static_assert(sizeof(struct ledger_slot) == CACHE_LINE, "a stream has one cache line");

static size_t size_of(u32 streams)
{
	return sizeof(struct ledger) + streams * sizeof(struct ledger_slot);
}

static struct ledger *map(int fd, size_t size, bool writable)
{
	void *memory = mmap(NULL, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, fd, 0);

	return memory == MAP_FAILED ? NULL : memory;
}

struct ledger *ledger__create(int fd, u32 streams)
{
	struct ledger *ledger;
	u32 run;

	if (getrandom(&run, sizeof(run), GRND_INSECURE) < 0)
		run = (u32)mix64((u64)(clock__now() * 1e9));
	/* Allocated, not sparse: a full disk must fail here, not as SIGBUS later. */
	errno = posix_fallocate(fd, 0, (off_t)size_of(streams));
	ledger = errno ? NULL : map(fd, size_of(streams), true);
	if (!ledger)
		return NULL;
	ledger->magic = LEDGER_MAGIC;
	ledger->format = LEDGER_FORMAT;
	ledger->run = run;
	ledger->streams = streams;
	for (u32 i = 0; i < streams; i++) {
		ledger->slots[i].cpu = -1;
		ledger->slots[i].ordered = 1;
	}
	return ledger;
}

static bool is_plausible(const struct ledger *ledger)
{
	for (u32 i = 0; i < ledger->streams; i++) {
		const struct ledger_slot *slot = &ledger->slots[i];

		if (slot->emitted < ledger->first ||
		    slot->emitted - ledger->first > LEDGER_MAX_EVENTS || slot->cpu >= MAX_CPUS ||
		    *(const u8 *)&slot->ended > 1)
			return false;
	}
	return ledger__total(ledger) <= LEDGER_MAX_EVENTS && ledger->first < 1ULL << 63 &&
	       (*(const u8 *)&ledger->pinned | *(const u8 *)&ledger->processes |
		*(const u8 *)&ledger->short_lived | *(const u8 *)&ledger->writes) <= 1;
}

struct ledger *ledger__open(const char *path, bool writable)
{
	int fd __close = open(path, (writable ? O_RDWR : O_RDONLY) | O_CLOEXEC);
	struct ledger head, *ledger;
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		return NULL;
	if (read(fd, &head, sizeof(head)) != sizeof(head) || head.magic != LEDGER_MAGIC ||
	    !head.format || head.format > LEDGER_FORMAT || !head.streams ||
	    head.streams > LEDGER_MAX_STREAMS || head.page_shift > LEDGER_MAX_PAGE_SHIFT ||
	    (size_t)status.st_size != size_of(head.streams)) {
		errno = EINVAL;
		return NULL;
	}
	ledger = map(fd, size_of(head.streams), writable);
	if (!ledger || is_plausible(ledger))
		return ledger;
	ledger__close(ledger);
	errno = EINVAL;
	return NULL;
}

int ledger__save(const struct ledger *ledger, const char *path)
{
	int fd __close = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

	return fd < 0 ? -errno : file__write_all(fd, ledger, size_of(ledger->streams));
}

void ledger__close(struct ledger *ledger)
{
	if (ledger)
		munmap(ledger, size_of(ledger->streams));
}

u64 ledger__total(const struct ledger *ledger)
{
	u64 total = 0;

	for (u32 i = 0; i < ledger->streams; i++)
		total += ledger__emitted(&ledger->slots[i]) - ledger->first;
	return total;
}

static void publish(_Atomic u32 *futex, u32 value)
{
	*futex = value;
	syscall(SYS_futex, futex, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

void ledger__order(struct ledger_slot *slot, enum order order, u64 amount)
{
	if (slot->ended)
		return;
	slot->order = order;
	slot->amount = amount;
	slot->phase_start = ledger__emitted(slot);
	publish(&slot->ordered, slot->ordered + 1);
}

void ledger__burst(struct ledger *ledger, u64 events)
{
	u64 living = 0;

	for (u32 i = 0; i < ledger->streams; i++)
		living += !ledger->slots[i].ended;
	/* Every share is known before any stream starts, since partners look at each other's. */
	for (u32 i = 0; living && i < ledger->streams; i++) {
		if (!ledger->slots[i].ended) {
			ledger->slots[i].amount = (events + living - 1) / living;
			events -= ledger->slots[i].amount;
			living--;
		}
	}
	for (u32 i = 0; i < ledger->streams; i++)
		ledger__order(&ledger->slots[i], ORDER_BURST, ledger->slots[i].amount);
}

bool ledger__await_parked(struct ledger_slot *slot, double seconds)
{
	struct timespec limit = { .tv_sec = (time_t)seconds };
	u32 obeyed = slot->obeyed;

	limit.tv_nsec = (long)((seconds - (double)limit.tv_sec) * 1e9);
	if (obeyed != slot->ordered)
		syscall(SYS_futex, &slot->obeyed, FUTEX_WAIT, obeyed, &limit, NULL, 0);
	return slot->obeyed == slot->ordered;
}

enum order ledger__park(struct ledger_slot *slot)
{
	u32 done = slot->ordered;

	publish(&slot->obeyed, done);
	/* The deadline is the harness's, which kills us when it passes. */
	while (slot->ordered == done)
		syscall(SYS_futex, &slot->ordered, FUTEX_WAIT, done, NULL, NULL, 0);
	return slot->order;
}

void ledger__retire(struct ledger_slot *slot)
{
	slot->ended = true;
	publish(&slot->obeyed, slot->ordered);
}
