// SPDX-License-Identifier: GPL-2.0-only
#include "cli/session/applicable.h"

static bool is_insisted_on(const struct session *session, const struct strv *patterns,
			   const char *name)
{
	strv_for_each(pattern, &session->required) {
		if (case_name__matches(pattern, name))
			return true;
	}
	return strv__has(patterns, name);
}

static void count_unlock(json_t *unlocks, const struct strv *claims)
{
	char *key __free = strv__join(claims, CLAIM_JOINT);

	json_object_set_new(unlocks, key,
			    json_integer(json_integer_value(json_object_get(unlocks, key)) + 1));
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
			count_unlock(unlocks, &claims);
	}
	if (kept && kept < entries->len) {
		session->left_out =
			json_pack("{sI sO*}", "left_out", (json_int_t)(entries->len - kept),
				  "unlocks", json_object_size(unlocks) ? unlocks : NULL);
		entries->len = kept;
	}
	json_decref(unlocks);
}
