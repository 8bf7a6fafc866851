perftorture(1)

# NAME

perftorture - check that a recorder of perf events records each one intact, or counts it as lost

# SYNOPSIS

*perftorture* _COMMAND_ [_OPTIONS_]

*perftorture* [_COMMAND_] *--help*

*perftorture --version*

# DESCRIPTION

A workload stamps every event that it causes, and notes it in a ledger. A
recorder watches, by default *perf*(1), and faults force its rare paths.
Afterwards the two are reconciled, event by event:

	emitted = recorded intact, exactly once + reported lost

A _scenario_ is a workload, a recorder, faults and expectations. A _case_ is a
named scenario, and passes only if it reached the path that it is about.

By default perftorture records only its own workloads, and changes no system
setting. Tracepoints need root; without it, stamps travel in page faults.

Commands that run cases show their progress on a terminal, and otherwise print
KTAP. A number may end in k, M or G, for powers of 1000.

# COMMANDS

## run

*perftorture run* [_PATTERN_...] [_OPTIONS_]

Runs cases. A pattern is a glob on whole parts of a name: loss, loss/stall,
'\*nested\*'.

Takes the Subject, Scenario, Repetition and Output options, and:

*--level* quick|full
	Which cases; by default quick.

*--shard* _I_/_N_
	Runs the Ith of N equal parts, counting from 1. *report* merges them.

*--duration* _TIME_
	Soaks for that long, such as 30m or 8h, shared among the soaks that match; by
	default soak/load/storm.

## list

*perftorture list* [_PATTERN_...] [_OPTIONS_]

Lists the cases, with what each tests and needs.

*--level* quick|full
	Which cases; by default all, soaks included.

*--names*
	Prints the names alone.

*--faults*
	Lists the faults and their defaults, in place of the cases.

## doctor

*perftorture doctor* [_OPTIONS_]

Says what this machine and this perf can test, and how to get the rest.

Takes the Subject options, and:

*--need* _NAME_
	Asks about this need only. Exits 0 if it is met, and otherwise 4.

## exec

*perftorture exec* [_OPTIONS_] *--* _COMMAND_...

Judges any recorder command line. In the command, *{events}* becomes the event
arguments; *{pid}* the running workload, or
*{workload}* the command that launches it; *{control}* fd:R,W, for perf's control
channel; and *{output}* a path. Every file written at or beside that is judged.

Takes the Subject, Scenario, Repetition, Output and Workload options, and:

*--workload* _NAME_
	storm (the default), pingpong, churn or exitflood.

*--phases* _N_
	The number of bursts, after each of which the recorder catches up; by
	default 3.

*--fault* _NAME_[=_ARGUMENT_][@_WHEN_]
	Injects a fault. May be repeated.

*--readers*
	perf report and perf script must agree with perftorture's own reader.

*--heap-check*
	Runs the recorder under glibc's malloc checking.

## replay

*perftorture replay* _FILE_ [_OPTIONS_]

Runs a saved scenario again. A scenario can hold a command line, so read one from
a stranger as you would a script.

Takes the Subject, Scenario, Repetition and Output options.

## explore

*perftorture explore* [_OPTIONS_]

Searches for new failures, drawing workloads, options, rings and faults from a
seed. Each is shrunk, and leaves a scenario.ini for *replay* and a report.txt in
the results folder.

Takes the Subject and Scenario options, and:

*--duration* _TIME_
	How long to draw, such as 90s or 8h; by default 5m.

*--runs* _N_
	Stops after N drawn scenarios.

*--seed* _N_
	The same seed draws the same scenarios. By default one is chosen, and printed.

*--json* _FILE_
	Writes the failures and the counts as JSON.

## selftest

*perftorture selftest* [_PATTERN_...] [_OPTIONS_]

Proves, on this machine, that each checker can fail. Each trial, named
_KIND_/_DEFECT_, runs the reference recorder twice. It passes if the sound recorder
gives no finding, and the one with the defect gives a finding of that kind.

Takes the Output options, and:

*--repeat* _N_
	Runs everything N times.

*--noise*
	Runs *stress-ng*(1) beside each trial.

*--vm*[=_KERNEL_]
	Runs in a guest.

## verify

*perftorture verify* _FILE_ [_OPTIONS_]

Checks any perf.data: a file, a directory, or - for standard input.

*--json* _FILE_
	Writes the counts and findings as JSON.

*--ledger* _FILE_
	Also reconciles each stamp, against the ledger that *workload* kept.

## workload

*perftorture workload* _NAME_ [_OPTIONS_]

Runs one workload alone, for use by hand: storm, pingpong, churn or exitflood.

Takes the Workload options, and:

*--nested*
	For exitflood, the same as *--carrier nested*.

*--ledger* _FILE_
	Keeps the ledger, for *verify*.

## report

*perftorture report* _RESULTS_... [_OPTIONS_]

*perftorture report --compare* _OLD_ _NEW_

Merges and renders saved results, and exits as one run of them all would have.
Each argument is a file that *--json* wrote, a folder that has such files named
\*.json, or - for standard input. The limits are 256 MB a file, 1,000,000 cases and
8 levels of folders.

Takes the Output options, and:

*--compare*
	Prints what broke and what was fixed. Exits 1 if something broke; otherwise
	70 if a run was interrupted or a case is newly broken, or 4 if no case was
	judged in both.

*--strict*
	Known bugs fail the run too, as they do if any of the runs was strict.

# SHARED OPTIONS

## Subject options

*--perf* _PATH_
	The perf to test; by default the one on PATH.

*--recorder* _NAME_|_FILE_
	perf; reference, the built-in recorder, which is the default where there is
	no perf; reference:_DEFECT_, that with a defect put in; or a recorder's profile.

## Scenario options

*--out* _DIR_
	Where the evidence of failures is kept; by default perftorture-results.

*--strict*
	Known bugs fail the run too.

*--known-bugs* _FILE_
	Adds a known-bug list of your own. May be repeated.

*--no-known-bugs*
	Leaves the built-in list out.

*--no-blame*
	Does not run a failure again to say whether it is the recorder's or the kernel's.

*--noise*
	Runs *stress-ng*(1) beside each case, from the recorder's start to its end:
	a worker for each CPU, two processes that switch, and one that forks. An
	emulated guest, whose CPUs share one real one, gets no workers.

*--intrusive*
	Allows system-wide recording, CPU hotplug and sysctl changes on this machine.

*--vm*[=_KERNEL_]
	Runs in a QEMU guest, intrusive cases included. The kernel is a built tree,
	an image, a .deb or a version; by default the distribution's newest.

*--vm-cpus* _N_
	The guest's CPUs; by default 2.

*--vm-memory* _MB_
	The guest's memory; by default 2048.

## Repetition options

*--repeat* _N_
	Runs everything N times, each time with the next seed.

*--seed* _N_
	Varies the sizes of the phases.

*--require* _PATTERN_
	A matching case fails if it skips. May be repeated.

## Output options

A _FILE_ of - is standard output, and then nothing else is printed there.

*--json* _FILE_
	The results as JSON, which *report* reads.

*--junit* _FILE_
	The results as JUnit XML.

*--markdown* _FILE_
	A summary in Markdown.

*--html* _FILE_
	One self-contained page, with each case's balance and timelines.

## Workload options

*--events* _N_
	Events in all, shared among the threads; by default 60000.

*--threads* _N_
	The number of streams; by default 2.

*--carrier* _NAME_
	What carries the stamps: syscall, fault (which needs no root), port or nested.

*--payload* _NAME_
	plain, random, or stack for a random stack too.

*--pinned*
	Keeps each stream on one CPU.

*--processes*
	Streams are processes, not threads.

# VERDICTS

*pass*
	The path was reached, and every check held.

*fail*
	The recorder or the kernel did wrong, or a required case skipped.

*xfail*
	Every finding matches a known bug.

*xpass*
	A known bug that was expected here is gone.

*skip*
	Something that the case needs is missing. The reason says how to get it.

*broken*
	The harness could not do its part, or the path was not reached.

# FINDINGS

*silent-loss*, *phantom-loss*
	More events are missing than were reported lost; or fewer.

*needless-loss*
	Events were lost although they fitted in the ring.

*corrupt*, *duplicate*, *unrequested*
	A stamp is damaged or was never emitted; was recorded twice; or was recorded
	when it should not have been.

*misordered*, *misattributed*
	A stamp is out of order; or under the wrong thread, CPU or event.

*sideband*
	Sampled threads lack their FORK, COMM or MMAP records.

*stale-snapshot*
	A snapshot of an overwrite ring is not its newest events.

*group-fd*
	A group's member was opened on the wrong leader, or is missing.

*parse-error*
	The recording is not well-formed, or the recorder's own reader complains.

*ignored-option*
	An option did not have its effect.

*crash*, *hang*, *abort*, *spin*, *fd-leak*, *memory-leak*, *heap*, *kernel-warning*
	The health of the recorder and of the kernel.

# EXIT STATUS

*0*
	Nothing is wrong.

*1*
	A case failed, or with *--strict* showed a known bug.

*4*
	Everything was skipped.

*64*
	Bad usage, or an input that cannot be read.

*70*
	The harness broke, or an output could not be written, and no case failed.

After SIGINT or SIGTERM it writes the results so far, and ends by that signal.

# JSON

Fields may be added without a change of *format*, and those without a value are
left out.

The results of a run:

*format*, *interrupted*
	1; and whether the run was cut short.

*environment*
	*perftorture* (its version), *date*, *recorder*, *perf*, *perf_version*,
	*kernel*, *guest*, *architecture*, *cpus*, *page_size*,
	*perf_event_paranoid*, *root*, *noise* and *strict*. Where merged results
	differ, the value is a text that lists them, and *subjects* says what was
	tested on what.

*cases*
	One entry for each run of each case.

A case:

*name*, *verdict*, *seconds*, *reason*
	The reason explains a verdict that no finding does.

*emitted*, *recorded*, *reported_lost*, *unexplained*
	The balance, in events. The last counts those that are missing, and were not
	reported lost.

*totals_only*
	Whether the recorder shows only totals, so that single events went unchecked.

*findings*
	Each has a *kind* and a *message*, and may have *facts*, the *known_bug* that
	excuses it, a *blame* (recorder, kernel or undecided) and *blame_evidence*.

*notes*, *facts*
	Slack that was allowed and checks that could not be made; and the keys and
	values by which known bugs are recognised.

*command*, *folder*, *rerun*
	The recorder's command line, the evidence, and the command that shows it again.

*streams*
	The first 32, each with its *tid*, *emitted* and *recorded*, and the lists
	*gaps*, *loss_reports*, *faults* and *unwanted* (what was not to be recorded).
	An entry of these runs *from* one of the
	stream's events up *to* another, and has a *count* of events or a *label*.
	Entries within 1/64 of the stream of each other are merged.

*verify* writes *format*, *valid*, *form*, *records* (a count for each of perf's
type names), *reported_lost* and *findings*; and with a ledger, *emitted* and
*recorded*.

*explore* writes *format*, *environment*, *seed*, *seconds*, *runs*, *pairs*,
*interrupted*, the counts in *verdicts*, *known_bugs* and *skips*, and the new
*failures*. *report* reads neither this nor what *verify* writes.

# ENVIRONMENT

*TMPDIR*
	Where recordings are made.

*NO_COLOR*, *TERM*
	There is no colour if the first is set, or the second is dumb.

*PERFTORTURE_CACHE*
	Where guest kernels are kept; by default perftorture under *XDG_CACHE_HOME*
	or ~/.cache.

*PERFTORTURE_ACCEL*
	kvm or tcg (emulation) for guests, in place of the probe.

*PERFTORTURE_KERNEL_ARGS*
	Added to the guest kernel's command line.

*PERFTORTURE_SLOWDOWN*
	Multiplies the deadlines. It is set in a guest.

*PERFTORTURE_GUEST*, *PERFTORTURE_EMULATED*
	Set to 1 in a guest, and in an emulated one. Do not set them yourself.

# FILES

perftorture-results/_CASE_._N_/
	The evidence of a failure: the recording, the recorder's output, result.json,
	scenario.ini and rerun.sh.

share/perftorture/, under the installation's prefix
	Recorder profiles, and copies of the built-in known-bug list and of the
	configuration that a guest's kernel needs.

# EXAMPLES

Test a perf that you have built, and keep a page of the results:

	perftorture run --perf tools/perf/perf --html report.html

Judge one command line while the recorder is stalled:

```
perftorture exec --fault stall -- \\
    perf record -z -m 4 {events} -p {pid} -o {output} --control {control}
```

# SEE ALSO

*perf-record*(1), *perf_event_open*(2), and the pages in share/doc/perftorture.
