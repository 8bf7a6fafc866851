// SPDX-License-Identifier: GPL-2.0-only
#include "explore/draw.h"

#define CANDIDATES 3
#define PAIR_CANDIDATES 8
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

/* Two choices, as indices of the deck's tables. */
struct pair {
	unsigned int later, earlier;
};

static u64 times_tried(const struct deck *deck, struct pair pair)
{
	return (u64)deck->meetings[pair.later][pair.earlier] +
	       deck->refusals[pair.later][pair.earlier];
}

static struct pair rare_pair(struct deck *deck)
{
	struct pair rarest = {};

	for (unsigned int seen = 0; seen < PAIR_CANDIDATES;) {
		size_t later = any_trait(deck), earlier = any_trait(deck);
		struct pair pair;

		if (later <= earlier)
			continue;
		pair.later = (unsigned int)later * MOST_CHOICES + any_choice(deck, later);
		pair.earlier = (unsigned int)earlier * MOST_CHOICES + any_choice(deck, earlier);
		if (!seen++ || times_tried(deck, pair) < times_tried(deck, rarest))
			rarest = pair;
	}
	return rarest;
}

/*
 * Gives the draft a rare pair, and drops other traits until it makes sense. Were it
 * thrown away instead, a mode that goes with few others would hardly be drawn.
 */
static bool anchor(struct deck *deck, struct draft *draft)
{
	struct pair pair = rare_pair(deck);
	size_t one = pair.later / MOST_CHOICES, other = pair.earlier / MOST_CHOICES;
	struct scenario scenario;

	draft->picks[one] = pair.later % MOST_CHOICES;
	draft->picks[other] = pair.earlier % MOST_CHOICES;
	for (unsigned int tries = 0; !draft__scenario(draft, deck->reach, &scenario);) {
		size_t victim;

		do {
			if (tries++ == MOST_DROPS) {
				deck->refusals[pair.later][pair.earlier]++;
				return false;
			}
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
