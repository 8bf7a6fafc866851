// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/carriers/carrier.h"

#define STEP 0x9e3779b1u
#define STEP_INVERSE 0x0e8b2f51u

_Static_assert((u32)(STEP *STEP_INVERSE) == 1, "a step can be undone");

const struct carrier *carrier__find(const char *name)
{
	return registered__find(carrier, name);
}

const struct carrier *carrier__of(const struct ledger *ledger)
{
	for_each_registered(carrier, each) {
		if (each->id == ledger->carrier)
			return each;
	}
	return NULL;
}

const struct carrier *carrier__next(const struct carrier *carrier)
{
	const struct carrier *next = NULL;

	for_each_registered(carrier, each) {
		if ((!carrier || each->id > carrier->id) && (!next || each->id < next->id))
			next = each;
	}
	return next;
}

int carrier__check_name(const char *name)
{
	struct strv names __strv = {};

	if (carrier__find(name))
		return 0;
	registered__names(carrier, &names);
	return fail_unknown("carrier", name, &names);
}

u32 stamp__scramble(const struct ledger *ledger, u32 stream, u64 seq)
{
	return (u32)stamp__key(ledger, stream) + (u32)seq * STEP;
}

u32 stamp__unscramble(const struct ledger *ledger, u32 stream, u32 value)
{
	return (value - (u32)stamp__key(ledger, stream)) * STEP_INVERSE;
}
