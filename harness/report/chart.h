/* SPDX-License-Identifier: GPL-2.0-only */
/* The pictures of the HTML page, as elements for html.css. No count can push one out of its box. */
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include "evidence/result.h"

/* Where the emitted events went: the bar alone, and with its figures. */
void chart__bar(const struct result *result, FILE *out);
void chart__balance(const struct result *result, FILE *out);
/* Each stream from its first event to its last, with its gaps, loss reports and faults. */
void chart__timelines(const struct result *result, FILE *out);

#endif
