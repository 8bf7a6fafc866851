# SPDX-License-Identifier: GPL-2.0-only
# When a thread died during attach, group members were opened on another thread's leader.
bats_load_library perftorture

@test "a thread's death during attach leaves the others' groups whole" {
	perftorture_check exec --carrier syscall --threads 4 --events 1200 \
		--fault thread-death=first:after-leader-first-cpu -- \
		perf record -m 512K -e dummy:u -e '{sched:sched_kthread_stop,raw_syscalls:sys_enter}' \
		-p '{pid}' -o '{output}' --control '{control}'
}
