#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/perftorture-results/replay.2/scenario.ini --perf=/tmp/perftorture/./perf --no-known-bugs "$@"
