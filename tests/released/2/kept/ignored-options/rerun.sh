#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/ignored.1/scenario.ini --perf=/tmp/perftorture/./deaf "$@"
