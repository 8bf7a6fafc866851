// SPDX-License-Identifier: GPL-2.0-only
/* Every carrier gives a stamp back as it was, across the wrap of its width, and shows damage. */
#include "trial.h"

#include "kselftest_harness.h"

#define STREAMS 5u
#define EVENTS 3000u

FIXTURE(carrier)
{
	struct trial trial;
};

FIXTURE_VARIANT(carrier)
{
	enum carrier carrier;
	u32 page_shift;
};

FIXTURE_VARIANT_ADD(carrier, syscall){ CARRIER_SYSCALL };
FIXTURE_VARIANT_ADD(carrier, fault_4k){ CARRIER_FAULT, 12 };
FIXTURE_VARIANT_ADD(carrier, fault_64k){ CARRIER_FAULT, 16 };
FIXTURE_VARIANT_ADD(carrier, port){ CARRIER_PORT };
FIXTURE_VARIANT_ADD(carrier, nested){ CARRIER_NESTED };

FIXTURE_SETUP(carrier)
{
	/* A multiple of every narrow carrier's range, and of 2^32, lies in the middle. */
	trial__open(&self->trial, STREAMS, (1ULL << 40) - EVENTS / 2);
	self->trial.ledger->run = 0x5eed1234;
	self->trial.ledger->carrier = variant->carrier;
	self->trial.ledger->page_shift = variant->page_shift;
	self->trial.ledger->fault_base = 1ULL << 37;
	trial__window(&self->trial, EVENTS, DEMAND_REQUIRED);
	trial__source(&self->trial, (struct source){});
}

FIXTURE_TEARDOWN(carrier)
{
	result__free(&self->trial.result);
}

static struct record encode(const struct ledger *ledger, u32 stream, u64 seq)
{
	struct record record = { RECORD_SAMPLE, TRIAL_PID, .cpu = -1, .ring = -1 };
	u64 *words = record.words;

	if (ledger->carrier == CARRIER_SYSCALL) {
		words[3] = stamp__identity(ledger, stream, tid_of(stream));
		words[4] = seq;
		words[5] = stamp__check_word(words[3], seq);
		words[6] = ledger->syscall;
	} else if (ledger->carrier == CARRIER_FAULT) {
		words[0] = stamp__fault_address(ledger, stream, seq);
	} else if (ledger->carrier == CARRIER_PORT) {
		words[0] = stamp__guest_value(ledger, stream, seq);
		words[1] = PORT_BASE + stream;
	} else {
		words[0] = stamp__guest_value(ledger, stream, seq) & NESTED_VALUE_MASK;
		words[1] = stamp__nested_tag(ledger, stream);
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
	unsigned int words = variant->carrier == CARRIER_SYSCALL ? 6 : 1;

	for (unsigned int bit = 0; bit < words * 64; bit++) {
		struct record record = encode(ledger, 2, ledger->first + 17);

		record.words[bit / 64] ^= 1ULL << bit % 64;
		judge__feed(self->trial.judge, &record);
	}
	ASSERT_STREQ("corrupt silent-loss", trial__verdict(&self->trial));
	EXPECT_EQ(0u, self->trial.result.recorded);
}

TEST_HARNESS_MAIN
