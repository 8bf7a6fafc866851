#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# However the harness ends, it says what happened, passes nothing falsely, and leaves nothing behind.

load common

is_recording() {
	[[ -n $(find tmp -name perf.data -size +8k 2>/dev/null) ]]
}

is_clean() {
	[[ -z $(ls -A tmp) ]]
}

# Starts a long run, and notes its processes once the recorder is at work.
start_long_run() {
	need perf-events perf
	setsid perftorture exec --workload churn --processes --events 100M --json out.json "$@" -- \
		perf record -B -N --no-bpf-event -m 16 '{events}' -o '{output}' -- '{workload}' >out.txt 3>&- &
	harness=$!
	await is_recording || fail "$(cat out.txt)"
	mapfile -t family < <(descendants "$harness")
	((${#family[@]} >= 6))
}

@test "SIGKILL leaves no process and no file" {
	start_long_run
	kill -KILL "$harness"
	await all_gone "${family[@]}"
	await is_clean
}

@test "SIGKILL to the whole process group leaves no process and no file" {
	start_long_run
	kill -KILL -- "-$harness"
	await all_gone "${family[@]}"
	await is_clean
}

@test "Ctrl-C reports what there is, and ends by that signal" {
	start_long_run
	kill -INT -- "-$harness"
	status=0
	wait "$harness" || status=$?
	assert_equal "$status" 130
	grep -q '^Bail out!' out.txt
	assert_json out.json '.interrupted and .cases == []'
	await all_gone "${family[@]}"
	is_clean
}

@test "a recorder's stray daemon does not outlive its case" {
	need perf-events
	run perftorture exec -- sh -c "setsid sleep 600 >/dev/null 2>&1 & echo \$! >$PWD/stray; : {output} {pid}"
	assert_failure 1
	all_gone "$(<stray)"
}

@test "a closed or full standard output is no pass" {
	need perf-events perf
	run bash -c 'perftorture run loss/moment/end >&-'
	assert_failure 70
	assert_output --partial 'cannot write to standard output'
	run bash -c 'perftorture run loss/moment/end/attached --json /dev/full'
	assert_failure 70
	assert_output --partial 'No space left'
	is_clean
}

# in_small_disk FOLDER COMMAND...: with 64 KB mounted on the folder, for that command alone.
in_small_disk() {
	unshare -m true 2>/dev/null || skip "needs a mount namespace"
	mkdir -p "$1"
	# shellcheck disable=SC2016 # the inner shell expands these
	run unshare -m sh -c 'mount -t tmpfs -o size=64k none "$0" && exec "$@"' "$@"
}

@test "a full scratch disk is the harness's trouble, not the recorder's" {
	need perf-events perf
	in_small_disk tmp perftorture run basic/roomy/storm-faults/attached
	assert_failure 70
	assert_output --partial 'is full; set TMPDIR'
}

@test "a full results folder costs the evidence, not the verdict" {
	need tracepoints perf
	in_small_disk results perftorture exec --out results --events 6000 -- \
		damage drop 9 perf record -B -N --no-bpf-event '{events}' -p '{pid}' -o '{output}' --control '{control}'
	assert_failure 1
	assert_output --partial 'silent-loss'
	assert_output --partial 'the evidence could not be kept in full: No space left'
}

@test "a nearly full results folder keeps the scenario before the recording" {
	need libperf perf-events
	printf '%s\n' 'events = 6000' 'ring = 1M' >s.ini
	in_small_disk results sh -c 'perftorture replay s.ini --recorder reference:drop --no-blame --out results
		echo "status $?"; cp results/*/scenario.ini results/*/rerun.sh .'
	assert_line 'status 1'
	assert_output --partial 'the evidence could not be kept in full'
	[[ -s rerun.sh ]]
	run -1 perftorture replay scenario.ini --recorder reference:drop --no-blame
	assert_output --partial '6000 emitted'
}

@test "an output that cannot be written does not hide a finding" {
	need perf-events
	run -1 perftorture run loss/moment/end/attached --perf /bin/false --no-blame --json /dev/full
	assert_output --partial 'No space left'
	run -1 perftorture recheck "$ROOT/tests/kept/torn-stamp" --junit /dev/full
	assert_output --partial 'No space left'
}

@test "two runs at once do not see each other's events, or share a folder" {
	need perf-events perf
	perftorture run loss/moment --json 1.json >/dev/null 3>&- &
	perftorture run loss/moment --json 2.json
	wait $!
	perftorture run loss/moment/end/attached --perf /bin/false >/dev/null 3>&- &
	run perftorture run loss/moment/end/attached --perf /bin/false
	wait $! || true
	assert_equal "$(ls perftorture-results)" $'loss_moment_end_attached.1\nloss_moment_end_attached.2'
}

@test "tracefs is mounted for the run alone" {
	need tracepoints perf
	unshare -m true 2>/dev/null || skip "needs a mount namespace"
	run unshare -m sh -c 'umount -a -l -t tracefs,debugfs; perftorture run loss/stall/storm/attached &&
		! grep -E "tracefs|debugfs" /proc/mounts'
	assert_success
}

@test "a read-only results folder is refused before anything runs" {
	unshare -m true 2>/dev/null || skip "needs a mount namespace"
	mkdir results
	run -64 unshare -m sh -c 'mount -t tmpfs -o ro none results && exec perftorture run --out results'
	assert_output --partial 'cannot write to the results folder results: Read-only file system'
}

# The states of the harness's stress-ng processes, one letter each.
noise_states() {
	ps -o comm=,state= -p "$(descendants "$harness" | paste -sd,)" | awk '/^stress-ng/ { printf "%s", $2 }'
}

@test "--noise is at work while the recorder is, and does not outlive SIGKILL" {
	need stress-ng
	start_long_run --noise
	[[ $(noise_states) == *R* && $(noise_states) != *T* ]]
	kill -KILL "$harness"
	await all_gone "${family[@]}"
	await is_clean
}

@test "a stress-ng that does not run breaks the case, which then proves nothing" {
	need perf-events perf
	mkdir bin
	ln -s /bin/false bin/stress-ng
	PATH=$PWD/bin:$PATH run -70 perftorture run --noise loss/moment/end/attached
	assert_output --partial 'stress-ng does not run'
}

@test "what is confined sees no other process, and cannot record a whole CPU" {
	need perf-events
	unshare --pid --fork --mount-proc true || skip 'needs a PID namespace'
	run -1 confine sh -c "kill -0 $$"
	run -0 confine perftorture doctor --need perf-events
	assert_equal "$(open-whole-cpu)" 'Bad address'
	assert_equal "$(confine open-whole-cpu)" 'Permission denied'
}
