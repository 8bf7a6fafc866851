// SPDX-License-Identifier: GPL-2.0-only
#include "run/blame.h"

#include "recorder/perf_options.h"
#include "recorder/reference.h"
#include "run/runner.h"
#include "run/setup.h"

/* A failure that took longer than this is not worth the wait a second time. */
#define MOST_SECONDS_TO_REPEAT 60

/* Options of perf's that ask nothing else of the kernel, or that the scenario says in other ways.
 */
static const char user_space_options[] =
	"^(compression-level|aio|threads|affinity|max-size|mmap-flush|switch-output|output|synth|"
	"timestamp-filename|no-buildid|no-buildid-cache|no-bpf-event|sort-events|control|pid|"
	"mmap-pages)=";
/* Findings about the recorder's own process, however it used the kernel. */
static const char own_kinds[] = "^(crash|heap|fd-leak|memory-leak|group-fd|ignored-option)$";
/* Findings that a kernel can bring on any recorder. */
static const char kernel_kinds[] =
	"^(.*-loss|corrupt|duplicate|unrequested|mis.*|sideband|stale-snapshot|parse-error|hang|spin)$";

struct inquiry {
	const struct settings *settings;
	const struct result *failure;
	struct scenario scenario;
	struct scenario stand_in; /* the nearest that the reference recorder can play */
	char *difference;	  /* in what that asks of the kernel; NULL if there is none */
	struct result control, repeat;
	bool controlled, repeated;
};

static bool matches(const char *text, const char *pattern)
{
	char *line __free = text__grep(text, pattern);

	return line;
}

bool runner__try_reference(const struct settings *settings, const char *defect,
			   const struct scenario *scenario, struct result *result)
{
	struct settings other = *settings;
	bool finished;

	other.recorder = reference__adapter(defect);
	other.known_bugs = (struct known_bugs){};
	other.guest_options = (struct strv){};
	strv__extend(&other.guest_options, settings->guest_options.at);
	strv__addf(&other.guest_options, "--recorder=%s", other.recorder->name);
	finished = runner__try(&other, scenario, result);
	strv__free(&other.guest_options);
	return finished;
}

static void differs(struct inquiry *inquiry, const char *prefix, const char *what, size_t len)
{
	text__append(&inquiry->difference, "%s%s%.*s", inquiry->difference ? ", " : "", prefix,
		     (int)len, what);
}

static void carry_options_over(struct inquiry *inquiry, const struct scenario *scenario)
{
	struct strv words __strv = {}, options __strv = {}, kept __strv = {};
	const char *ring;
	char *line __free = NULL;

	strv__split(&words, scenario->command ? scenario->command : "record");
	strv__split(&words, scenario->options);
	perf_options__parse(&options, &words);
	strv_for_each(option, &options) {
		if (reference__has_option(option))
			strv__addf(&kept, "--%.*s", (int)(strlen(option) - !strchr(option, '=')[1]),
				   option);
		else if (!matches(option, user_space_options))
			differs(inquiry, "--", option, strcspn(option, "="));
	}
	line = strv__quote(&kept);
	inquiry->stand_in.options = kept.len ? text__keep(line) : NULL;
	ring = perf_options__get(&options, "mmap-pages");
	if (scenario__ring_bytes(ring))
		inquiry->stand_in.ring = text__keep(ring);
}

static bool can_play(const struct scenario *scenario)
{
	const struct settings settings = { .recorder = reference__adapter(NULL) };
	char *complaint __free = scenario__complaint(scenario, &settings);

	return !complaint;
}

static void find_stand_in(struct inquiry *inquiry)
{
	const struct strv *facts = &inquiry->failure->facts;
	const char *target = facts__get(facts, "target"), *carrier = facts__get(facts, "carrier");
	struct scenario *stand_in = &inquiry->stand_in, plain = {};

	*stand_in = inquiry->scenario;
	stand_in->tool = stand_in->command = stand_in->inject = NULL;
	stand_in->readers = stand_in->heap_check = stand_in->flat_memory = false;
	stand_in->carrier = carrier ? text__keep(carrier) : stand_in->carrier;
	stand_in->target = streq(target, "launch") ? "launch" : "attach";
	if (target && !streq(target, stand_in->target))
		differs(inquiry, "the target ", target, strlen(target));
	carry_options_over(inquiry, &inquiry->scenario);
	plain.select = stand_in->select;
	if (plain.select && !can_play(&plain)) {
		differs(inquiry, "", plain.select, strlen(plain.select));
		stand_in->select = NULL;
	}
}

static const struct finding *find_kind(const struct result *result, const char *kind)
{
	vec_for_each(finding, &result->findings) {
		if (streq(finding->kind, kind))
			return finding;
	}
	return NULL;
}

static const struct result *control(struct inquiry *inquiry)
{
	if (!inquiry->controlled) {
		find_stand_in(inquiry);
		if (!runner__try_reference(inquiry->settings, NULL, &inquiry->stand_in,
					   &inquiry->control))
			result__conclude(&inquiry->control, VERDICT_BROKEN, "it was interrupted");
	}
	inquiry->controlled = true;
	return &inquiry->control;
}

static bool shows_again(struct inquiry *inquiry, const char *kind)
{
	if (!inquiry->repeated &&
	    !runner__try(inquiry->settings, &inquiry->scenario, &inquiry->repeat))
		result__free(&inquiry->repeat);
	inquiry->repeated = true;
	return find_kind(&inquiry->repeat, kind);
}

/* A recorder cannot make the harness's own counter miss an event. */
static bool witness_missed(const struct result *result)
{
	const char *missed = facts__get(&result->facts, "witness-missed");

	return missed && !streq(missed, "0");
}

static char *testimony(const struct result *result)
{
	if (witness_missed(result))
		return xasprintf("a counting event missed %s events",
				 facts__get(&result->facts, "witness-missed"));
	return xstrdup("a counting event missed none");
}

#define conclude(finding, whom, ...)                              \
	do {                                                      \
		char *raw __free = xasprintf(__VA_ARGS__);        \
		(finding)->blame = xstrdup(whom);                 \
		(finding)->blame_evidence = text__printable(raw); \
	} while (0)

static void weigh_failed_control(const struct result *control, struct finding *finding)
{
	const struct finding *same = find_kind(control, finding->kind);
	char *witness __free = testimony(control);

	if (same && matches(finding->kind, kernel_kinds))
		conclude(finding, "kernel", "the reference recorder fails the same way (%s); %s",
			 same->message, witness);
	else
		conclude(finding, "undecided", "the reference recorder fails too, with %s: %s",
			 control->findings.at[0].kind, control->findings.at[0].message);
}

/* One clean run proves nothing about a race in the kernel, so the failure has to show again. */
static void weigh_clean_control(struct inquiry *inquiry, struct finding *finding)
{
	const struct result *control = &inquiry->control;
	char *witness __free = testimony(control);
	char *clean __free =
		xasprintf("the reference recorder passes (%" PRIu64 " emitted, %" PRIu64
			  " recorded, %" PRIu64 " reported lost; %s)",
			  control->emitted, control->recorded, control->reported_lost, witness);

	if (inquiry->settings->recorder == reference__adapter(NULL))
		conclude(finding, "undecided", "the failure did not show again: %s", clean);
	else if (inquiry->difference && !matches(finding->kind, own_kinds))
		conclude(finding, "undecided", "%s, but has to do without %s", clean,
			 inquiry->difference);
	else if (inquiry->failure->seconds > MOST_SECONDS_TO_REPEAT)
		conclude(finding, "undecided", "%s; the failure took too long to be tried again",
			 clean);
	else if (shows_again(inquiry, finding->kind))
		conclude(finding, "recorder", "%s, and this recorder fails the same way again",
			 clean);
	else
		conclude(finding, "undecided", "%s, but the failure did not show again", clean);
}

static void weigh(struct inquiry *inquiry, struct finding *finding)
{
	/* Only the downfall of a guest leaves a result without the facts of its scenario. */
	bool took_guest_down =
		inquiry->settings->vm && !facts__get(&inquiry->failure->facts, "tool");

	if (streq(finding->kind, "kernel-warning") || took_guest_down)
		conclude(finding, "kernel", "no recorder should be able to make a kernel %s",
			 took_guest_down ? "crash or stop" : "warn");
	else if (control(inquiry)->verdict == VERDICT_PASS)
		weigh_clean_control(inquiry, finding);
	else if (inquiry->control.verdict == VERDICT_FAIL && inquiry->control.findings.len)
		weigh_failed_control(&inquiry->control, finding);
	else
		conclude(finding, "undecided", "the reference recorder gave no verdict: %s",
			 inquiry->control.reason);
}

void blame__assign(const struct settings *settings, const struct scenario *scenario,
		   struct result *result)
{
	struct inquiry inquiry = { settings, result, *scenario };

	/* A soak is played for as long as it took to fail, within reason. */
	inquiry.scenario.duration =
		MIN(scenario->duration, MIN((u64)result->seconds + 1, MOST_SECONDS_TO_REPEAT));
	vec_for_each(finding, &result->findings) {
		if (!finding->known_bug)
			weigh(&inquiry, finding);
	}
	result__free(&inquiry.control);
	result__free(&inquiry.repeat);
	free(inquiry.difference);
}
