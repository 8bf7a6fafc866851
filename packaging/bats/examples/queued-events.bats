# SPDX-License-Identifier: GPL-2.0-only
# perf kvm stat live queued pointers into a ring that the kernel went on to overwrite.
bats_load_library perftorture

@test "perf kvm stat live survives a flood of exits through a one-page ring" {
	command -v "qemu-system-$(uname -m)" >/dev/null || skip "its guest needs QEMU"
	perftorture_check exec --vm --workload exitflood --events 3000 --phases 2 -- \
		perf kvm stat live -m 1 -p '{pid}'
}
