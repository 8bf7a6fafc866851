/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An observation is one type of line in the log of evidence. One declaration makes both its struct
 * and the list of fields that is written and read, and one .c file registers it:
 *
 *	OBSERVATION(nap, (u32, tid) (u64, nanoseconds));
 *	REGISTER_OBSERVATION(nap, .is_list = true);
 *
 * A field is a bool, an int, a u32, a u64, a double or a const char *. Zero is left out of the log,
 * and so must mean "not so" or "not known".
 */
#ifndef EVIDENCE_OBSERVATION_H
#define EVIDENCE_OBSERVATION_H

#include "base/util.h"

struct evidence;

struct observation_field {
	const char *name;
	size_t offset;
	enum value_type {
		VALUE_FLAG,
		VALUE_INT,
		VALUE_U32,
		VALUE_U64,
		VALUE_REAL,
		VALUE_TEXT,
	} type;
};

struct observation {
	const char *name;
	size_t size;
	const struct observation_field *(*fields)(void); /* they end with a NULL name */
	/* Each line is one more element. Otherwise a later line sets the fields that it has. */
	bool is_list;
	/* A folder can be a stranger's. One is refused that lacks these fields, or is not valid. */
	const char *required;
	bool (*is_valid)(const void *element, const struct evidence *evidence);
	size_t member; /* its place in struct evidence, if it has one */
};

DECLARE_REGISTRY(observation);

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these macros declare their arguments */
#define OBSERVATION(name, pairs)						\
	struct name { EACH_PAIR(MEMBER_A pairs) };				\
	typedef VEC(struct name) name##_list;					\
	static inline const struct observation_field *name##_fields(void)	\
	{									\
		typedef struct name self;					\
		static const struct observation_field all[] = { EACH_PAIR(FIELD_A pairs) {} }; \
		return all;							\
	}									\
	extern const struct observation name##_observation

#define REGISTER_OBSERVATION(name, ...)						\
	const struct observation name##_observation =				\
		{ #name, sizeof(struct name), name##_fields, __VA_ARGS__ };	\
	REGISTER(observation, name##_observation)

/* A and B take turns, each on one pair, and the one that is left over is pasted into nothing. */
#define EACH_PAIR(...) PASTE_END(__VA_ARGS__)
#define PASTE_END(...) __VA_ARGS__##_END
#define MEMBER_A(type, name) type name; MEMBER_B
#define MEMBER_B(type, name) type name; MEMBER_A
#define MEMBER_A_END
#define MEMBER_B_END
#define FIELD_A(type, name) { #name, offsetof(self, name), VALUE_TYPE(type) }, FIELD_B
#define FIELD_B(type, name) { #name, offsetof(self, name), VALUE_TYPE(type) }, FIELD_A
#define FIELD_A_END
#define FIELD_B_END
#define VALUE_TYPE(type) _Generic((type)0, bool: VALUE_FLAG, int: VALUE_INT, u32: VALUE_U32, \
				  u64: VALUE_U64, double: VALUE_REAL, const char *: VALUE_TEXT)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
