#!/bin/sh
exec /tmp/perftorture/perftorture replay /tmp/perftorture/k/kernel_ioctl_refresh.1/scenario.ini --perf=/tmp/perftorture/./perf "$@"
