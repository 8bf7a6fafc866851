#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What a container or a build farm takes away is a skip with its cause, and never the recorder's fault.

load common

# assert_unaccused PATTERN: in out.json nothing failed or broke, a case ran, and one skipped with that cause.
assert_unaccused() {
	assert_json out.json "all(.cases[]; .verdict != \"fail\" and .verdict != \"broken\")
		and any(.cases[]; .recorded > 0) and any(.cases[]; .verdict == \"skip\" and (.reason | test(\"$1\")))"
}

# in_guest [OPTION...]: runs standard input as a script, as root in a guest.
in_guest() {
	need_guests
	run in-guest "$@" bash -euc "$(cat)" guest "$BUILD/perftorture" "$(command -v perf)"
}

@test "cases run as root in a chroot, whose root is no mount point" {
	((EUID == 0)) && unshare -m true 2>/dev/null || skip "needs root, and a mount namespace"
	need perf-events perf
	mkdir root
	# shellcheck disable=SC2016 # the inner shell expands these
	run -0 unshare -m --propagation private sh -ec '
		for entry in /*; do
			if [ -L "$entry" ]; then
				cp -P "$entry" root
			elif [ -d "$entry" ]; then
				mkdir "root$entry"
				mount --rbind "$entry" "root$entry"
			fi
		done
		exec chroot root env -C "$PWD" perftorture run --json out.json \
			loss/moment/start attach/record/first/before-leader-first-cpu'
	assert_json out.json '[.cases[] | select(.reported_lost > 0)] | length == 2'
}

@test "a pid namespace with its parent's /proc gets its own, or else skips" {
	unshare -pf --mount-proc true 2>/dev/null || skip "needs a pid namespace"
	need perf-events perf
	run -0 unshare -pf perftorture run loss/moment/start
	run -4 unshare -pf setpriv --bounding-set -sys_admin --inh-caps -sys_admin \
		perftorture run loss/moment/start stat/counts --json out.json
	assert_json out.json 'all(.cases[]; .reason | test("/proc is that of another PID namespace"))'
}

@test "few descriptors skip the cases that need more" {
	need perf-events perf
	# What the smallest case may take, which grows with the CPUs.
	least=$((11 * $(getconf _NPROCESSORS_ONLN) + 42))
	printf '%s\n' 'events = 6000' "threads = $least" >many.ini
	(
		ulimit -n "$least"
		perftorture run loss/moment/start/attached --json 1.json
		perftorture replay many.ini --json 2.json || (($? == 4))
	)
	perftorture report 1.json 2.json --json out.json
	assert_unaccused 'ulimit -n'
}

@test "a limit on file size skips the cases that write more" {
	need perf-events perf
	printf 'events = 600\n' >small.ini
	(
		ulimit -f 2000
		perftorture replay small.ini --json 1.json
		perftorture run basic/roomy --json 2.json || (($? == 4))
	)
	perftorture report 1.json 2.json --json out.json
	assert_unaccused 'ulimit -f'
}

@test "in a guest: paranoid -1, paranoid 1 without root, and a cpuset accuse nobody" {
	in_guest --vm-cpus=2 <<-'EOF'
		cd "$(mktemp -d -p /tmp)"
		unset TMPDIR
		chmod 777 .
		install -m 755 "$1" "$2" .
		printf '%s\n' 'events = 600' 'pinned = yes' >small.ini
		judge() {
			echo "$1 $("${@:2}" --perf ./perf --json - | tr -d '\n')"
		}

		echo -1 >/proc/sys/kernel/perf_event_paranoid
		judge unlimited ./perftorture run fault/limits/memory

		echo 1 >/proc/sys/kernel/perf_event_paranoid
		mountpoint -q /sys/kernel/tracing || mount -t tracefs none /sys/kernel/tracing
		chmod -R a+rX /sys/kernel/tracing/events/{raw_syscalls,sched,header_*} /sys/kernel/tracing/printk_formats
		chmod a+rx /sys/kernel/tracing{,/events}
		as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups ./perftorture replay)
		judge user "${as_user[@]}" small.ini
		chmod -R a+rX /sys/kernel/tracing/{events/ftrace,saved_cmdlines}
		judge user "${as_user[@]}" small.ini
		echo 'select = -e sched:sched_switch -e {event} {filter}' >other-tracepoint.ini
		judge user "${as_user[@]}" other-tracepoint.ini

		mountpoint -q /sys/fs/cgroup || mount -t cgroup2 none /sys/fs/cgroup
		echo +cpuset >/sys/fs/cgroup/cgroup.subtree_control
		mkdir /sys/fs/cgroup/one
		echo 1 >/sys/fs/cgroup/one/cpuset.cpus
		echo $$ >/sys/fs/cgroup/one/cgroup.procs
		judge cpuset ./perftorture replay small.ini
		judge cpuset ./perftorture run mode/at-exit/threads fault/target/migrate
	EOF
	assert_success
	echo "$output" >all
	assert_line --regexp '^unlimited .*"verdict": "skip".*no limit on locked memory'
	for setting in 'user:need root' 'cpuset:cpuset|two CPUs'; do
		sed -n "s/^${setting%%:*} //p" all | jq -s '{cases: map(.cases[])}' >out.json
		assert_unaccused "${setting#*:}"
	done
	# Tracepoints carry the stamps only once all that perf copies from tracefs can be read.
	assert_equal "$(sed -n 's/^user //p' all | jq -r '.cases[0] | select(.recorded > 0).facts.carrier')" $'page-fault\nsyscall'
}
