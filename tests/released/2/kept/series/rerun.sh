#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/readers.1/scenario.ini --perf=/tmp/perftorture/./perf "$@"
