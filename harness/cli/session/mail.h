/* SPDX-License-Identifier: GPL-2.0-only */
/* A failure as plain text that can be pasted into a mail to the recorder's developers. */
#ifndef SESSION_MAIL_H
#define SESSION_MAIL_H

#include "cli/session/settings.h"

struct mail {
	const struct settings *settings;
	const struct scenario *scenario;
	const struct result *result;
	const char *title;     /* NULL for its first finding's kind and its name */
	const char *how_often; /* NULL if it was run once */
};

/* Writes report.txt into the result's folder. */
int mail__save(const struct mail *mail);

#endif
