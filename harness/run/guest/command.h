/* SPDX-License-Identifier: GPL-2.0-only */
/* A command for the guest, as a script in the exchange folder, and the output that it leaves. */
#ifndef GUEST_COMMAND_H
#define GUEST_COMMAND_H

#include "base/text.h"

/* Replaces the last command and its output. */
int command__write(const char *exchange, const struct strv *argv, double slowdown, bool emulated);
/* For the caller to free. */
char *command__read_errors(const char *exchange);

#endif
