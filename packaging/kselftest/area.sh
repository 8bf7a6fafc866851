#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs the area that this file is named after. PERF names the perf to test, and
# PERFTORTURE_ARGS adds options, split at spaces.
set -f
# shellcheck disable=SC2086
exec "$(dirname "$0")/perftorture" run ${PERF:+--perf "$PERF"} ${PERFTORTURE_ARGS-} "$@" "$(basename "$0" .sh)"
