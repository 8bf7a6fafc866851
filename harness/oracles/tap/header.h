/* SPDX-License-Identifier: GPL-2.0-only */
/* A recording's header, against what the recorder was seen to ask of the kernel, and to be told. */
#ifndef TAP_HEADER_H
#define TAP_HEADER_H

#include "verdict/judge.h"

/* Of a file that has been read whole. NULL, or a lasting text that says what is wrong. */
const char *tap_header__find_wrong(const struct decoding *file);

#endif
