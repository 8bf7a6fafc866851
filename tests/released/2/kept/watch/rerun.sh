#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/watch.1/scenario.ini "$@"
