// SPDX-License-Identifier: GPL-2.0-only
/* Stands in for the rest of this folder in a build without libperf. */
#include "reference/reference.h"

#ifndef HAVE_LIBPERF
const char *reference__lack(void)
{
	return "this perftorture was built without libperf, and so without the reference recorder; build it again with 'make setup all'";
}

void reference__defects(struct strv *names)
{
}

void reference__record(struct reference_options *options)
{
	die(EXIT_SKIPPED, "%s", reference__lack());
}
#endif
