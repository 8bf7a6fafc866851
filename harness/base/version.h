/* SPDX-License-Identifier: GPL-2.0-only */
/* Versions of perf and of Linux, such as "6.1.187-rc2". */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#include "base/util.h"

/* Returns how many of the three numbers the text has. */
int version__parse(const char *text, unsigned long numbers[3]);
/* Whether a version is that series, such as "6.1", or a later one. False for a text that is no
 * version. */
bool version__at_least(const char *text, const char *series);
/*
 * Whether it is only numbers, and so names a release. One with more, such as "5.14.0-503.el9" or
 * "6.12.rc3.g1234", may have any later change in it.
 */
bool version__is_upstream(const char *text);

#endif
