/* SPDX-License-Identifier: GPL-2.0-only */
/* Where a carrier's words lie in a sample, on this kernel. */
#ifndef MACHINE_FIELDS_H
#define MACHINE_FIELDS_H

#include "evidence/carriers/carrier.h"

struct fields {
	const struct carrier *carrier;
	struct tep_format_field *at[2]; /* NULL unless it is a tracepoint */
};

/* On failure errno is the cause, or 0. */
int fields__find(struct fields *fields, const struct carrier *carrier);
/* From the address in a sample, or from the size of its raw data and then that. */
void fields__take_words(const struct fields *fields, const u8 *sample, u64 *words);

#endif
