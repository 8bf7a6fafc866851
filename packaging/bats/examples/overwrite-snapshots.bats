# SPDX-License-Identifier: GPL-2.0-only
# An overwrite ring was mapped writable, so every snapshot held the same oldest events.
bats_load_library perftorture

@test "each overwrite snapshot holds the newest events" {
	perftorture_check exec --events 16000 --phases 4 -- \
		perf record --overwrite --switch-output -m 64K '{events}' \
		-p '{pid}' -o '{output}' --control '{control}'
	perftorture_assert '.recorded < .emitted'
}
