/* SPDX-License-Identifier: GPL-2.0-only */
/* kselftest's harness, with a deadline that a slow machine can meet. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include "kselftest_harness.h"

/* The longest test takes 5 s of a CPU. Emulation makes that 50 times as long, and load 4 times. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT (5 * 50 * 4)

#endif
