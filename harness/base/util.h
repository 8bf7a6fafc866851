/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What every folder needs: integer types, exit codes, allocation that cannot
 * fail, scope-bound clean-up, growing arrays and self-registration.
 */
#ifndef BASE_UTIL_H
#define BASE_UTIL_H

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t s64;
_Static_assert(_Generic((u64)0, unsigned long : 1, default : 0), "a u64 is printed with %lu");

enum exit_code {
	EXIT_OK = 0,
	EXIT_FINDING = 1,
	EXIT_SKIPPED = 4,
	EXIT_USAGE = 64,
	EXIT_BROKEN = 70,
};

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define __printf(string, first) __attribute__((format(printf, string, first)))

/* Prints "perftorture: MESSAGE" on standard error; die() then exits. */
void complain(const char *fmt, ...) __printf(1, 2);
_Noreturn void die(enum exit_code code, const char *fmt, ...) __printf(2, 3);

/* These exit with EXIT_BROKEN when memory runs out. */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
char *xasprintf(const char *fmt, ...) __printf(1, 2) __attribute__((returns_nonnull));

char *xvasprintf(const char *fmt, va_list args) __printf(1, 0) __attribute__((returns_nonnull));

/*
 * A function that can fail returns 0 or a negative errno, or else a pointer or NULL. Where the user
 * is owed words, it sets them with fail(), which returns err. They last until the thread's next
 * fail(), which may take last_error() as an argument to add what its caller knows.
 */
int fail(int err, const char *fmt, ...) __printf(2, 3);
const char *last_error(void);

void cleanup_free(void *pointer);
void cleanup_close(int *fd);
#ifdef __clang_analyzer__
/* The analyzer does not follow cleanup attributes, and would report each use as a leak. */
#define __free __attribute__((unused))
#else
#define __free __attribute__((cleanup(cleanup_free)))
#endif
#define __close __attribute__((cleanup(cleanup_close)))

/* A growing array. Zeroed, it is empty; free(vec.at) releases it. */
#define VEC(type)                                           \
	struct {                                            \
		type *at; /* NOLINT(*macro-paren*): type */ \
		size_t len;                                 \
	}
void *vec__grow(void *at, size_t len, size_t size) __attribute__((returns_nonnull));
/* Appends a zeroed element and yields its address, which holds until the next push. */
#define vec_push(vec) \
	((vec)->at = vec__grow((vec)->at, (vec)->len, sizeof(*(vec)->at)), &(vec)->at[(vec)->len++])
/* NOLINTBEGIN(bugprone-macro-parentheses): these macros declare their first argument */
#define vec_for_each(item, vec)                                                                 \
	for (__typeof__((vec)->at + 0) item = (vec)->at; item && item < (vec)->at + (vec)->len; \
	     item++)

#define vec_sort(vec, compare) \
	((vec)->len ? qsort((vec)->at, (vec)->len, sizeof(*(vec)->at), compare) : (void)0)

/*
 * Self-registration: REGISTER(fault, stall) adds "struct fault stall" to a
 * table that the linker gathers, so a new one needs no edit to a list.
 */
#define REGISTER(type, object)                              \
	static const struct type *const registered_##object \
		__attribute__((used, section("table_" #type))) = (const struct type *)&(object)
/* Weak, since a table may be empty. */
#define DECLARE_REGISTRY(type)                                                        \
	extern const struct type *const __start_table_##type[] __attribute__((weak)), \
		*const __stop_table_##type[] __attribute__((weak))
#define for_each_registered(type, item)                                         \
	for (const struct type *const *item##_at = __start_table_##type, *item; \
	     item##_at != __stop_table_##type && (item = *item##_at); item##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* In place of a bound that could not be had. Sums of counts and of bounds stop there. */
#define UNBOUNDED UINT64_MAX

static inline u64 add_capped(u64 a, u64 b)
{
	return a + b < a ? UNBOUNDED : a + b;
}

static inline u64 excess(u64 a, u64 over)
{
	return a > over ? a - over : 0;
}

/* A bijection of 64-bit words in which every input bit moves every output bit. */
static inline u64 mix64(u64 word)
{
	word = (word ^ (word >> 32)) * 0xd6e8feb86659fd93ULL;
	word = (word ^ (word >> 32)) * 0xd6e8feb86659fd93ULL;
	return word ^ (word >> 32);
}

/* The next number of the repeatable sequence that *state, any seed at first, stands in. */
static inline u64 random_next(u64 *state)
{
	*state += 0x9e3779b97f4a7c15ULL;
	return mix64(*state);
}

#endif
