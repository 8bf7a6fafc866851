#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/perftorture-results/replay.1/scenario.ini --perf=/tmp/perftorture/./perf --no-known-bugs "$@"
