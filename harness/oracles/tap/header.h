/* SPDX-License-Identifier: GPL-2.0-only */
/* What can be told of a watched command's recordings without its rings. */
#ifndef TAP_HEADER_H
#define TAP_HEADER_H

#include "evidence/evidence.h"

/* Reads one to its end, as "verify" does. Adds a finding, or a note that it is well-formed. */
void watched_file__verify(const struct evidence *evidence, const struct source *source,
			  struct result *result);
/* Compares its header with what the recorder was seen to ask of the kernel, and to be told. */
void watched_file__check_header(const struct evidence *evidence, const struct source *source,
				struct result *result);

#endif
