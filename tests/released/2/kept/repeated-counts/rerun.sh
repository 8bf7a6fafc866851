#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/stat_counts_repeated.1/scenario.ini --perf=/tmp/perftorture/./perf "$@"
