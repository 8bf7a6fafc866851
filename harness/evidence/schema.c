// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/schema.h"

/* clang-format off */
#define VALUE_TYPE(value) _Generic((value), bool: VALUE_FLAG, int: VALUE_INT, u32: VALUE_U32, \
				   u64: VALUE_U64, double: VALUE_REAL, const char *: VALUE_TEXT)
#define F(field) { #field, offsetof(struct OF, field), VALUE_TYPE((struct OF){}.field) }
#define ONE(member) { #member, offsetof(struct evidence, member), 0, member##_fields }
#define LIST(member, type) \
	{ #member, offsetof(struct evidence, member), sizeof(struct type), type##_fields }

#define OF subject
static const struct schema_field subject_fields[] = {
	F(recorder), F(version), F(options), F(uses), F(is_system_wide), F(is_stand_in),
	F(extended_registers), F(ids), {}
};
#undef OF
#define OF host
static const struct schema_field host_fields[] = {
	F(kernel), F(is_guest), F(kernel_text), F(limits_locking), F(shifts_time),
	F(sample_rate), {}
};
#undef OF
#define OF terms
static const struct schema_field terms_fields[] = {
	F(ring_bytes), F(rings), F(rings_per_thread), F(overwrite), F(unpaced), F(holds_back),
	F(period), F(inherits_if_able), F(launches), F(has_child), F(may_quit), F(user_wrote_it),
	F(user_selects), F(to_pipe), F(must_overflow), F(copies_rings),
	F(no_stamps), F(keeps_urgent_rings), F(makes_up_samples), F(must_fail),
	F(silent_exit_means), F(samples_profile), F(flush_bytes), F(pmu_lack), {}
};
#undef OF
#define OF promises
static const struct schema_field promises_fields[] = {
	F(compression), F(directory), F(group_counts), F(clock), F(clock_id), F(period),
	F(call_chain), F(user_frames), F(stack), F(stack_bytes), F(file_size), F(file_bytes),
	F(files_end_early), F(size_limit), F(limit_bytes), F(ring), F(delay_ms), F(unchecked),
	F(intervals), F(per_thread), F(json), F(runs), F(true_header), F(groups), F(level), F(no_compression),
	F(no_build_ids), F(all_build_ids), F(time_bounds), F(cgroups), F(namespaces), {}
};
#undef OF
#define OF asked
static const struct schema_field asked_fields[] = {
	F(option), F(event), F(field), F(mask), F(value), {}
};
#undef OF
#define OF mapping
static const struct schema_field mapping_fields[] = {
	F(bytes), {}
};
#undef OF
#define OF object
static const struct schema_field object_fields[] = {
	F(name), F(path), F(build_id), {}
};
#undef OF
#define OF visit
static const struct schema_field visit_fields[] = {
	F(scene), F(comm), F(frames), F(pid), F(tid), F(is_child), F(leaf), F(leaf_bytes),
	F(spin_from), F(spin_to), F(leaf_stack), F(branch_stack), F(stamp), F(from), F(to),
	F(raw_from), F(raw_to), F(switches_least), F(switches_most), {}
};
#undef OF
#define OF thread
static const struct schema_field thread_fields[] = {
	F(tid), F(comm), {}
};
#undef OF
#define OF segment
static const struct schema_field segment_fields[] = {
	F(pid), F(start), F(end), F(offset), F(path), F(has_build_id), {}
};
#undef OF
#define OF feature
static const struct schema_field feature_fields[] = {
	F(name), F(value), {}
};
#undef OF
#define OF earlier
static const struct schema_field earlier_fields[] = {
	F(epochs), F(emitted), F(recorded), F(reported), F(unstamped), F(sideband), F(seconds),
	F(showed_known_bugs), {}
};
#undef OF
#define OF course
static const struct schema_field course_fields[] = {
	F(cpus), F(moved), F(tasks_ended), F(threads_exited), F(victim), F(replugged_cpu),
	F(replugged_window), F(unpaced), F(closed), F(safe_windows), {}
};
#undef OF
#define OF ending
static const struct schema_field ending_fields[] = {
	F(command), F(was_ready), F(asked), F(asked_signal), F(goes_on), F(hung), F(status),
	F(may_fail), F(is_misused), F(excused_signal), F(child_status), F(spun), F(seconds_to_start),
	F(passes_status_on), {}
};
#undef OF
#define OF messages
static const struct schema_field messages_fields[] = {
	F(heap), F(parse), F(error), F(last_words), F(last_lines), F(files_finished),
	F(names_repeated), F(reached_limit), F(cannot_lock), F(refusal), F(maps_timed_out), {}
};
#undef OF
#define OF claims
static const struct schema_field claims_fields[] = {
	F(has_bytes), F(has_wakeups), F(bytes), F(samples), F(wakeups), {}
};
#undef OF
#define OF witness
static const struct schema_field witness_fields[] = {
	F(counted), F(events), F(unstamped), F(unstamped_least), F(sideband), {}
};
#undef OF
#define OF kernel
static const struct schema_field kernel_fields[] = {
	F(counted_loss), F(lost), F(log), F(mappings), F(failed_mapping),
	F(hung), F(crashed), F(events), F(sample_rate), {}
};
#undef OF
#define OF finish
static const struct schema_field finish_fields[] = {
	F(done), F(reason), F(verdict), {}
};
#undef OF
#define OF reproducers
static const struct schema_field reproducers_fields[] = {
	F(shown), F(absent), {}
};
#undef OF
#define OF pattern
static const struct schema_field pattern_fields[] = {
	F(line), F(text), {}
};
#undef OF
#define OF window
static const struct schema_field window_fields[] = {
	F(faults), F(stalled), F(closed_ns), {}
};
#undef OF
#define OF span
static const struct schema_field span_fields[] = {
	F(end), F(pid), F(tid), F(cpu), F(demand), {}
};
#undef OF
#define OF event_open
static const struct schema_field event_open_fields[] = {
	F(target), F(cpu), F(group_fd), F(leader), F(event), F(result), F(closed),
	F(target_died), {}
};
#undef OF
#define OF checkup
static const struct schema_field checkup_fields[] = {
	F(emitted), F(resident_kb), F(descriptors), {}
};
#undef OF
#define OF source
static const struct schema_field source_fields[] = {
	F(name), F(path), F(format), F(superseded), F(overwritten), F(is_copy), F(is_log), F(windows), F(backward),
	F(unordered), F(totals_only), F(lost_totals), F(compressed), F(shared_clock),
	F(sideband), F(sideband_at_exit), F(other_events), F(period), F(time_unit), F(untapped), {}
};
#undef OF
#define OF reader
static const struct schema_field reader_fields[] = {
	F(name), F(program), F(shows), F(source), F(ungroups), F(hung), F(status), F(complaint), F(count),
	F(digest), F(printed), {}
};
#undef OF
#define OF tapping
static const struct schema_field tapping_fields[] = {
	F(lack), F(whole_cpus), F(timed), F(out_of_room), F(counted_loss), F(lost_owed), F(lost),
	F(threads), F(thread_dropped), F(saw_every_call), F(between_calls), {}
};
#undef OF
#define OF recorded_event
static const struct schema_field recorded_event_fields[] = {
	F(attr), F(id), {}
};
#undef OF
#define OF launch
static const struct schema_field launch_fields[] = {
	F(status), F(is_perf), F(child_ended), F(exec_error), F(refused_bytes), F(map_error),
	F(events_lack), {}
};
#undef OF
#define OF other_recorder
static const struct schema_field other_recorder_fields[] = {
	F(command), F(status), F(child_status), {}
};
#undef OF
#define OF ring
static const struct schema_field ring_fields[] = {
	F(cpu), F(target), F(bytes), F(is_urgent), F(owed), F(tail), F(head), {}
};
#undef OF
#define OF measure
static const struct schema_field measure_fields[] = {
	F(name), F(what), F(least), F(got), F(most), {}
};
#undef OF

const struct line_schema line_schemas[] = {
	ONE(subject), ONE(host), ONE(terms), ONE(promises), ONE(earlier), ONE(course), ONE(ending),
	ONE(messages), ONE(witness), ONE(kernel), ONE(tapping), ONE(finish), LIST(ring, ring),
	LIST(pattern, pattern), LIST(window, window), LIST(span, span), LIST(open, event_open),
	LIST(checkup, checkup), LIST(quarter, checkup), LIST(source, source), LIST(reader, reader),
	LIST(asked, asked), LIST(mapping, mapping), LIST(object, object), LIST(measure, measure),
	LIST(visit, visit), LIST(thread, thread), LIST(segment, segment), LIST(feature, feature),
	ONE(launch), LIST(recorded_event, recorded_event), LIST(other_recorder, other_recorder),
	ONE(claims), ONE(reproducers), LIST(effect, measure), {},
};
/* clang-format on */
