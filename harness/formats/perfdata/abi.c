// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/abi.h"

static const struct record_type types[] = {
	[PERF_RECORD_MMAP] = { "MMAP", 40 },
	[PERF_RECORD_LOST] = { "LOST", 24, true },
	[PERF_RECORD_COMM] = { "COMM", 16 },
	[PERF_RECORD_EXIT] = { "EXIT", 32, true },
	[PERF_RECORD_THROTTLE] = { "THROTTLE", 32, true },
	[PERF_RECORD_UNTHROTTLE] = { "UNTHROTTLE", 32, true },
	[PERF_RECORD_FORK] = { "FORK", 32, true },
	[PERF_RECORD_READ] = { "READ", 24 },
	[PERF_RECORD_SAMPLE] = { "SAMPLE", 8 },
	[PERF_RECORD_MMAP2] = { "MMAP2", 72 },
	[PERF_RECORD_AUX] = { "AUX", 32, true },
	[PERF_RECORD_ITRACE_START] = { "ITRACE_START", 16, true },
	[PERF_RECORD_LOST_SAMPLES] = { "LOST_SAMPLES", 16, true },
	[PERF_RECORD_SWITCH] = { "SWITCH", 8, true },
	[PERF_RECORD_SWITCH_CPU_WIDE] = { "SWITCH_CPU_WIDE", 16, true },
	[PERF_RECORD_NAMESPACES] = { "NAMESPACES", 24 },
	[PERF_RECORD_KSYMBOL] = { "KSYMBOL", 24 },
	[PERF_RECORD_BPF_EVENT] = { "BPF_EVENT", 24 },
	[PERF_RECORD_CGROUP] = { "CGROUP", 16 },
	[PERF_RECORD_TEXT_POKE] = { "TEXT_POKE", 24 },
	[ABI_RECORD_AUX_OUTPUT_HW_ID] = { "AUX_OUTPUT_HW_ID", 16, true },
	[PERFDATA_CALLCHAIN_DEFERRED] = { "CALLCHAIN_DEFERRED", 24 },
	[ABI_RECORD_ATTR] = { "ATTR", 8 + PERF_ATTR_SIZE_VER0 },
	[65] = { "EVENT_TYPE", 16 },
	[ABI_RECORD_TRACING_DATA] = { "TRACING_DATA", 12 },
	[67] = { "BUILD_ID", 36 },
	[PERFDATA_FINISHED_ROUND] = { "FINISHED_ROUND", 8 },
	[ABI_RECORD_ID_INDEX] = { "ID_INDEX", 16 },
	[70] = { "AUXTRACE_INFO", 16 },
	[ABI_RECORD_AUXTRACE] = { "AUXTRACE", 48 },
	[72] = { "AUXTRACE_ERROR", 40 },
	[73] = { "THREAD_MAP", 16 },
	[74] = { "CPU_MAP", 12 },
	[75] = { "STAT_CONFIG", 16 },
	[76] = { "STAT", 48 },
	[77] = { "STAT_ROUND", 24 },
	[78] = { "EVENT_UPDATE", 24 },
	[79] = { "TIME_CONV", 32 },
	[ABI_RECORD_FEATURE] = { "FEATURE", 16 },
	[PERFDATA_COMPRESSED] = { "COMPRESSED", 8 },
	[82] = { "FINISHED_INIT", 8 },
	[PERFDATA_COMPRESSED2] = { "COMPRESSED2", 16 },
	[84] = { "BPF_METADATA", 8 },
	[85] = { "SCHEDSTAT_CPU", 24 },
	[86] = { "SCHEDSTAT_DOMAIN", 24 },
};

const struct record_type *record_type__find(u32 type)
{
	return type < ARRAY_SIZE(types) && types[type].name ? &types[type] : NULL;
}

const char *perfdata__type_name(u32 type)
{
	const struct record_type *known = record_type__find(type);

	return known ? known->name : NULL;
}

u32 perfdata__type_named(const char *name)
{
	for (u32 type = 1; type < PERFDATA_FIRST_OF_PERF; type++) {
		if (perfdata__type_name(type) && !strcasecmp(perfdata__type_name(type), name))
			return type;
	}
	return 0;
}
