/* SPDX-License-Identifier: GPL-2.0-only */
/* Does to a finished recording what a broken recorder would have done, for selftest. */
#ifndef SESSION_SPOIL_H
#define SESSION_SPOIL_H

#include <stdbool.h>

/*
 * Spoils a sample of the plain perf.data in that evidence, in place. The defect is "drop", "tear",
 * "repeat" or "swap". False if it has no two samples of one ring in a row, or cannot be written.
 */
bool spoil__recording(const char *dir, const char *defect);

#endif
