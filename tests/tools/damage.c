// SPDX-License-Identifier: GPL-2.0-only
/*
 * damage HOW N COMMAND...: runs a recorder, and then damages its recording, in
 * place, at the Nth sample. The recording is the word after -o, a plain file.
 */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "formats/perfdata/perfdata.h"

/* A type that no perf writes, which readers skip: the record is as good as gone. */
#define NO_TYPE 127

struct victim {
	u8 *at, *previous; /* the sample, and the one before it of the same thread and CPU */
	struct perfdata_record record;
	u8 *raw;
};

static void erase(u8 *record)
{
	const u32 type = NO_TYPE;

	memcpy(record, &type, sizeof(type));
}

static void add(u8 *field, u64 amount)
{
	u64 value;

	memcpy(&value, field, sizeof(value));
	value += amount;
	memcpy(field, &value, sizeof(value));
}

/* Where a sample keeps a field: every one before it takes 8 bytes. */
static u8 *field_of(const struct victim *victim, u64 wanted)
{
	static const u64 order[] = { PERF_SAMPLE_IDENTIFIER, PERF_SAMPLE_IP,   PERF_SAMPLE_TID,
				     PERF_SAMPLE_TIME,	     PERF_SAMPLE_ADDR, PERF_SAMPLE_ID,
				     PERF_SAMPLE_STREAM_ID,  PERF_SAMPLE_CPU,  PERF_SAMPLE_PERIOD };
	u8 *at = victim->at + sizeof(struct perf_event_header);

	for (size_t i = 0; order[i] != wanted; i++)
		at += victim->record.fields & order[i] ? sizeof(u64) : 0;
	return at;
}

static void swap(u8 *a, u8 *b, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		u8 byte = a[i];

		a[i] = b[i];
		b[i] = byte;
	}
}

static void damage_sample(const char *how, const struct victim *victim)
{
	if (streq(how, "drop"))
		erase(victim->at);
	else if (streq(how, "repeat"))
		memcpy(victim->at, victim->previous, victim->record.size);
	else if (streq(how, "swap"))
		swap(victim->at, victim->previous, victim->record.size);
	else if (streq(how, "tear") && victim->raw)
		add(victim->raw + 48, 1 << 20);
	else if (streq(how, "tear"))
		add(field_of(victim, PERF_SAMPLE_ADDR), 1ULL << 30);
	else if (streq(how, "ip"))
		add(field_of(victim, PERF_SAMPLE_IP), 1);
	else if (streq(how, "time"))
		add(field_of(victim, PERF_SAMPLE_TIME), (u64)-1000000000);
	else if (streq(how, "thread"))
		add(field_of(victim, PERF_SAMPLE_TID), 1ULL << 32 | 1);
	else if (streq(how, "cpu"))
		add(field_of(victim, PERF_SAMPLE_CPU), 1ULL << 32 | 1);
	else if (streq(how, "event") && victim->raw)
		add(victim->raw, 1);
	else if (streq(how, "size"))
		add(victim->at, 8ULL << 48);
}

static void damage_other(const char *how, const struct perfdata_record *record, u8 *at)
{
	bool total = record->loss == PERFDATA_LOSS_TOTAL, ring = record->loss == PERFDATA_LOSS_RING;
	bool names = record->type == PERF_RECORD_COMM || record->type == PERF_RECORD_FORK;
	bool maps = record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2;

	if (streq(how, "inflate-loss") && total)
		add(at + sizeof(struct perf_event_header), 1);
	if ((streq(how, "hide-loss") && (total || ring)) ||
	    (streq(how, "hide-lost-records") && ring) || (streq(how, "hide-names") && names) ||
	    (streq(how, "hide-maps") && maps))
		erase(at);
}

static void damage(const char *how, u64 nth, const char *path)
{
	int fd = open(path, O_RDWR);
	struct perfdata *reader = perfdata__open(path);
	struct victim victim = {};
	struct stat status;
	u64 samples = 0;
	u8 *file;

	if (fd < 0 || !reader || fstat(fd, &status))
		die(EXIT_BROKEN, "cannot open %s", path);
	file = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (!file || file == MAP_FAILED)
		die(EXIT_BROKEN, "cannot map %s", path);
	for (const struct perfdata_record *record; (record = perfdata__next(reader));) {
		bool follows = victim.at && record->tid == victim.record.tid &&
			       record->cpu == victim.record.cpu;
		u8 *at = file + record->offset;

		damage_other(how, record, at);
		if (record->type != PERF_RECORD_SAMPLE || !nth)
			continue;
		victim = (struct victim){ at, follows ? victim.at : NULL, *record,
					  record->raw ? at + ((const u8 *)record->raw -
							      (const u8 *)record->bytes) :
							NULL };
		if (++samples >= nth && follows) {
			damage_sample(how, &victim);
			nth = 0;
		}
	}
	perfdata__close(reader);
}

int main(int argc, char **argv)
{
	const char *output = NULL;
	int status;

	for (int i = 3; i + 1 < argc; i++)
		output = streq(argv[i], "-o") ? argv[i + 1] : output;
	if (!output)
		die(EXIT_USAGE, "usage: damage HOW N COMMAND... -o FILE ...");
	if (!fork()) {
		execvp(argv[3], argv + 3);
		_exit(127);
	}
	if (wait(&status) < 0 || status)
		return EXIT_BROKEN;
	damage(argv[1], strtoul(argv[2], NULL, 10), output);
	return 0;
}
