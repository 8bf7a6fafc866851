# SPDX-License-Identifier: GPL-2.0-only
# The record of lost samples was sized for the first event, and filled in for another.
bats_load_library perftorture

@test "writing the lost count leaves the heap whole" {
	perftorture_check exec --carrier syscall --events 6000 --fault stall --heap-check -- \
		perf record -m 64K -e cpu-clock/period=10000000/u '{events}' \
		-p '{pid}' -o '{output}' --control '{control}'
	perftorture_assert '.reported_lost > 0'
}
