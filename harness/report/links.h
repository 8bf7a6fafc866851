/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where a case's evidence is, as seen from the file that is being written. Links are relative, so
 * that they hold when the file and the evidence are moved together, as in the artifact of a CI job.
 * Each function returns a text for the caller to free, or NULL.
 */
#ifndef REPORT_LINKS_H
#define REPORT_LINKS_H
#include "report/report.h"

/* The path of the kept folder, if it is there now. */
char *link__evidence(const struct results *results, const struct result *result);
/* The same as a URL, or that of one file in it. It can never name a scheme or a host. */
char *link__url(const struct results *results, const struct result *result, const char *file);
/* The absolute path for a URL that was read from a file in the folder base. */
char *link__resolve(const char *base, const char *url);
/* The folder that a file is in, with links resolved. For "-" it is the current one. */
char *link__base(const char *file);
/* A command that runs a kept case again on another machine, and on the perf there. */
char *link__command(const struct results *results, const struct result *result);

#endif
