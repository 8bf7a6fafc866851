// SPDX-License-Identifier: GPL-2.0-only
#include "explore/draw.h"

#define CANDIDATES 6
#define MOST_ATTEMPTS 100000
#define MOST_SEED 9999

struct hand {
	unsigned int choices[MOST_TRAITS], len;
};

static void roll(struct deck *deck, struct draft *draft)
{
	*draft = (struct draft){ .seed = 1 + random_next(&deck->random) % MOST_SEED };
	for (size_t i = 0; traits[i].name; i++) {
		const struct trait *trait = &traits[i];
		u64 pick = 1 + random_next(&deck->random) % (trait__choices(trait) - 1);

		if (random_next(&deck->random) % 100 < trait->chance &&
		    trait__applies(trait, draft) &&
		    (deck->reach->whole_machine || !trait->choices[pick].whole_machine))
			draft->picks[i] = (u8)pick;
	}
}

static struct hand hand_of(const struct draft *draft)
{
	struct hand hand = {};

	for (unsigned int i = 0; traits[i].name; i++) {
		if (draft->picks[i])
			hand.choices[hand.len++] = i * MOST_CHOICES + draft->picks[i];
	}
	return hand;
}

/*
 * The mean over its pairs, not the sum. The sum would always favour the most
 * crowded draft, in which one mode or known bug hides what another does wrong.
 */
static u64 novelty(const struct deck *deck, const struct draft *draft)
{
	struct hand hand = hand_of(draft);
	u64 sum = 0, pairs = 0;

	for (unsigned int i = 0; i < hand.len; i++) {
		for (unsigned int j = 0; j < i; j++, pairs++)
			sum += UINT32_MAX /
			       (1ULL + deck->meetings[hand.choices[i]][hand.choices[j]]);
	}
	return pairs ? sum / pairs : 0;
}

static void note_meetings(struct deck *deck, const struct draft *draft)
{
	struct hand hand = hand_of(draft);

	for (unsigned int i = 0; i < hand.len; i++) {
		for (unsigned int j = 0; j < i; j++)
			deck->pairs += !deck->meetings[hand.choices[i]][hand.choices[j]]++;
	}
}

bool deck__draw(struct deck *deck, struct draft *draft)
{
	unsigned int candidates = 0;

	for (unsigned int i = 0; i < MOST_ATTEMPTS && candidates < CANDIDATES; i++) {
		struct scenario scenario;
		struct draft candidate;

		roll(deck, &candidate);
		if (!draft__scenario(&candidate, deck->reach, &scenario))
			continue;
		if (!candidates++ || novelty(deck, &candidate) > novelty(deck, draft))
			*draft = candidate;
	}
	if (candidates)
		note_meetings(deck, draft);
	return candidates;
}
