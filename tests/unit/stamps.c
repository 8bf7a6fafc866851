// SPDX-License-Identifier: GPL-2.0-only
/* Every carrier gives a stamp back as it was, across the wrap of its width, and shows damage. */
#include "trial.h"

#include "unit.h"

#define STREAMS 5u
#define EVENTS 3000u

FIXTURE(carrier)
{
	struct trial trial;
};

FIXTURE_VARIANT(carrier)
{
	const char *name;
	u32 page_shift;
	u32 format;
};

FIXTURE_VARIANT_ADD(carrier, syscall){ "syscall" };
FIXTURE_VARIANT_ADD(carrier, fault_4k){ "page-fault", 12 };
FIXTURE_VARIANT_ADD(carrier, fault_64k){ "page-fault", 16 };
FIXTURE_VARIANT_ADD(carrier, port){ "port" };
FIXTURE_VARIANT_ADD(carrier, nested){ "nested" };
FIXTURE_VARIANT_ADD(carrier, nested_in_format_1){ "nested", .format = 1 };

FIXTURE_SETUP(carrier)
{
	/* A multiple of every narrow carrier's range, and of 2^32, lies in the middle. */
	trial__open(&self->trial, STREAMS, (1ULL << 40) - EVENTS / 2);
	self->trial.ledger->run = 0x5eed1234;
	self->trial.evidence.carrier = carrier__find(variant->name);
	self->trial.ledger->carrier = self->trial.evidence.carrier->id;
	self->trial.ledger->format = variant->format ? variant->format : LEDGER_FORMAT;
	self->trial.ledger->page_shift = variant->page_shift;
	self->trial.ledger->region = 1ULL << 37;
	trial__window(&self->trial, EVENTS, DEMAND_REQUIRED);
	trial__source(&self->trial, (struct source){});
}

FIXTURE_TEARDOWN(carrier)
{
	result__free(&self->trial.result);
}

/* Written apart from the carriers, so that it also holds them to the ledgers that users have kept.
 */
static struct record encode(const struct ledger *ledger, u32 stream, u64 seq)
{
	struct record record = { RECORD_SAMPLE, TRIAL_PID, .cpu = -1, .ring = -1 };
	u64 *words = record.words, key = mix64((u64)ledger->run << 32 | stream);
	u32 value = (u32)key + (u32)seq * 0x9e3779b1u, page_bits = 33 - ledger->page_shift;
	const char *name = carrier__of(ledger)->name;

	if (streq(name, "syscall")) {
		words[3] = (u64)ledger->run << 32 | stream << 22 | tid_of(stream);
		words[4] = seq;
		words[5] = mix64(words[3] + mix64(seq + 1));
		words[6] = ledger->syscall;
	} else if (streq(name, "page-fault")) {
		u64 page = low_bits(seq, page_bits);

		words[0] = ledger->region + ((u64)stream << 33) + (page << ledger->page_shift) +
			   low_bits(mix64(key + page) + (seq >> page_bits), ledger->page_shift);
	} else if (streq(name, "port")) {
		words[0] = value;
		words[1] = 0x4000 + stream;
	} else if (ledger->format == 1) {
		words[0] = value & 0x7fffffff;
		words[1] = (u32)(ledger->run << 10) | stream;
	} else {
		words[0] = value & 0xff;
		words[1] =
			(u64)((ledger->run & 0x3ff) << 10 | stream) << 19 | (value >> 8 & 0x7ffff);
	}
	return record;
}

TEST_F(carrier, the_one_missing_stamp_is_named_by_its_whole_number)
{
	const struct ledger *ledger = self->trial.ledger;

	for (u32 stream = 0; stream < STREAMS; stream++) {
		for (u64 seq = ledger->first; seq < ledger->first + EVENTS; seq++) {
			struct record record = encode(ledger, stream, seq);

			if (stream != 3 || seq != 1ULL << 40)
				judge__feed(self->trial.judge, &record);
		}
	}
	ASSERT_STREQ("silent-loss", trial__verdict(&self->trial));
	EXPECT_EQ(STREAMS * EVENTS - 1, self->trial.result.recorded);
	EXPECT_TRUE(strstr(self->trial.result.findings.at[0].message, "stream 3 #1099511627776"));
}

TEST_F(carrier, no_flipped_bit_leaves_a_stamp_that_was_emitted)
{
	const struct ledger *ledger = self->trial.ledger;
	unsigned int words = streq(variant->name, "syscall") ? 6 : 1;

	for (unsigned int bit = 0; bit < words * 64; bit++) {
		struct record record = encode(ledger, 2, ledger->first + 17);

		record.words[bit / 64] ^= 1ULL << bit % 64;
		judge__feed(self->trial.judge, &record);
	}
	ASSERT_STREQ("corrupt silent-loss", trial__verdict(&self->trial));
	EXPECT_EQ(0u, self->trial.result.recorded);
}

TEST_HARNESS_MAIN
