// SPDX-License-Identifier: GPL-2.0-only
/*
 * Most cases are about perf's own options, or ask for more than a description claims. A line
 * for each would bury those that ran, so they are left out and summed up.
 */
#include "cli/session/session.h"

static bool is_insisted_on(const struct session *session, const struct strv *patterns,
			   const char *name)
{
	return case_name__matches_any(&session->required, name) || strv__has(patterns, name);
}

void session__leave_out(struct session *session, entry_list *entries, const struct strv *patterns)
{
	const struct setup *setup = &session->settings.setup;
	json_t *unlocks;
	size_t kept = 0;

	if (!setup->stand_in || !setup->stand_in->unclaimed)
		return;
	unlocks = json_object();
	vec_for_each(entry, entries) {
		struct strv claims __strv = {};
		bool possible = setup->stand_in->unclaimed(&entry->scenario, setup, &claims);

		if ((possible && !claims.len) ||
		    is_insisted_on(session, patterns, entry->scenario.name))
			entries->at[kept++] = *entry;
		else if (possible)
			json__count(unlocks, text__adopt(strv__join(&claims, CLAIM_JOINT)), 1);
	}
	if (kept && kept < entries->len) {
		session->left_out =
			json_pack("{sI sO*}", "left_out", (json_int_t)(entries->len - kept),
				  "unlocks", json_object_size(unlocks) ? unlocks : NULL);
		entries->len = kept;
	}
	json_decref(unlocks);
}
