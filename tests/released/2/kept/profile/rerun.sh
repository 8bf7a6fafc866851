#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/profile.1/scenario.ini --perf=/tmp/perftorture/./perf "$@"
