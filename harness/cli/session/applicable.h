/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Most cases are about perf's own options, or ask for more than a description claims. A line
 * for each would bury those that ran, so they are left out and summed up.
 */
#ifndef SESSION_APPLICABLE_H
#define SESSION_APPLICABLE_H

#include "cli/session/session.h"

/*
 * Takes from entries what the recorder's description rules out, and tells of it in
 * session->left_out. A case stays, to skip with its reason, if a pattern is its whole
 * name, if it is required, or if no case would be left.
 */
void session__leave_out(struct session *session, entry_list *entries, const struct strv *patterns);

#endif
