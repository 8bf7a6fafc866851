// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bpf.h>

#include <bpf/bpf_helpers.h>

#include "stamp.h"

/* Returning 0 would keep the event from every other user of this tracepoint. */
#define PASS_ON 1

struct sys_enter {
	__u64 common;
	__u64 id, args[6];
};

struct {
	__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);
	__uint(key_size, sizeof(__u32));
	__uint(value_size, sizeof(__u32));
} rings SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(max_entries, 1);
	__type(key, __u32);
	__type(value, struct wanted);
} filter SEC(".maps");

SEC("tracepoint/raw_syscalls/sys_enter")
int on_sys_enter(struct sys_enter *call)
{
	__u32 first = 0;
	const struct wanted *wanted = bpf_map_lookup_elem(&filter, &first);
	__u64 task = bpf_get_current_pid_tgid();
	struct stamp stamp;

	if (!wanted || call->id != wanted->syscall || call->args[3] >> 32 != wanted->run)
		return PASS_ON;
	stamp = (struct stamp){
		.id = call->id,
		.args = { call->args[0], call->args[1], call->args[2], call->args[3], call->args[4],
			  call->args[5] },
		.time = bpf_ktime_get_ns(),
		.pid = task >> 32,
		.tid = (__u32)task,
	};
	bpf_perf_event_output(call, &rings, BPF_F_CURRENT_CPU, &stamp, sizeof(stamp));
	return PASS_ON;
}

char LICENSE[] SEC("license") = "GPL";
