// SPDX-License-Identifier: GPL-2.0-only
#include "explore/draw.h"

#define CANDIDATES 6
#define MOST_ATTEMPTS 100000
#define MOST_DROPS 60
#define MOST_SEED 9999

struct hand {
	unsigned int choices[MOST_TRAITS], len;
};

static u64 below(struct deck *deck, u64 limit)
{
	return random_next(&deck->random) % limit;
}

static u8 any_choice(struct deck *deck, size_t trait)
{
	return (u8)(1 + below(deck, trait__choices(&traits[trait]) - 1));
}

/* Not the tool, which would rule out most others, and not a size. */
static size_t any_trait(struct deck *deck)
{
	size_t trait;

	do
		trait = 1 + below(deck, traits__count() - 1);
	while (traits[trait].is_size);
	return trait;
}

/* Every second draft has half the traits, so that less in it can hide a failure. */
static void roll(struct deck *deck, struct draft *draft)
{
	u64 thinning = 1 + below(deck, 2);

	*draft = (struct draft){ .seed = 1 + below(deck, MOST_SEED) };
	for (size_t i = 0; traits[i].name; i++) {
		const struct trait *trait = &traits[i];
		u8 pick = any_choice(deck, i);

		if (below(deck, trait->is_size ? 100 : 100 * thinning) < trait->chance &&
		    trait__applies(trait, draft) &&
		    (deck->reach->whole_machine || !trait->choices[pick].whole_machine))
			draft->picks[i] = pick;
	}
}

/*
 * Gives the draft any two traits, and drops others until it makes sense. Were it
 * thrown away instead, a mode that goes with few others would hardly be drawn.
 */
static bool anchor(struct deck *deck, struct draft *draft)
{
	size_t one = any_trait(deck), other = any_trait(deck);
	struct scenario scenario;

	draft->picks[one] = any_choice(deck, one);
	draft->picks[other] = any_choice(deck, other);
	for (unsigned int tries = 0; !draft__scenario(draft, deck->reach, &scenario);) {
		size_t victim;

		do {
			if (tries++ == MOST_DROPS)
				return false;
			victim = any_trait(deck);
		} while (!draft->picks[victim] || victim == one || victim == other);
		draft->picks[victim] = 0;
	}
	return true;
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
		struct draft candidate;

		roll(deck, &candidate);
		if (!anchor(deck, &candidate))
			continue;
		if (!candidates++ || novelty(deck, &candidate) > novelty(deck, draft))
			*draft = candidate;
	}
	if (candidates)
		note_meetings(deck, draft);
	return candidates;
}
