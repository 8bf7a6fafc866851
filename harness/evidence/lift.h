/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What earlier releases stored is brought up to date here, as it is read. Nothing else knows the
 * old names. (A ledger of format 1 is the exception: its stamps are in the recording, and their
 * carriers read them.)
 */
#ifndef EVIDENCE_LIFT_H
#define EVIDENCE_LIFT_H

#include <jansson.h>

#include "base/util.h"

/* A line of an evidence log of format 1 becomes one with any number of observations. */
void lift__observations(json_t *line);
/* One entry of "cases" in saved results. */
void lift__result(json_t *result);

/* These return lasting texts. */

/* A carrier's name, in a scenario or a recorder's description. */
const char *lift__carrier(const char *name);
/* A condition in a list of known bugs. */
const char *lift__condition(const char *condition);
/* Whether a key of such a list is to be passed over. */
bool lift__drops_key(const char *key);

/* Of a line "CHECKSUM SIZE NAME" in a kept folder's list of files. The name is NULL of any other.
 */
const char *lift__checksummed_name(const char *line);
bool lift__checksum_holds(const char *line, const char *path);

#endif
