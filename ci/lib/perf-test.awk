# SPDX-License-Identifier: GPL-2.0-only
#
# Turns the log of ci/check-perf-test into TAP, and exits as that script does.
# Each run of a suite is "@begin NUMBER SIDE", what perf printed, and then
# "@took SECONDS" or "@late SECONDS".

BEGIN {
	rank["Ok"] = 2
	rank["Skip"] = 1
}

$1 == "@begin" && NF == 3 {
	suite = $2
	side = $3
	if (side == "unpatched")
		suites[++count] = suite
	next
}

$1 == "@late" {
	late[suite, side] = $2
}

# " 12.3: Its name   : Skip (the reason)". A test may print the results of others.
$1 ~ "^" suite "(\\.[0-9]+)?:$" {
	test = substr($1, 1, length($1) - 1)
	text = substr($0, index($0, ":") + 2)
	ended = match(text, / *: (Ok|FAILED!|Skip( \(.*\))?)$/)
	if (!(suite in title))
		title[suite] = ended ? substr(text, 1, RSTART - 1) : text
	if (!ended)
		next
	name[test] = substr(text, 1, RSTART - 1)
	split(substr(text, RSTART), words, /[ :!]+/)
	if (side == "unpatched" && !((test, side) in result))
		tests[suite] = tests[suite] " " test
	result[test, side] = words[2]
}

function outcome(test, side) {
	return (test, side) in result ? result[test, side] : "no result"
}

function judge(number, suite,    each, n, i, before, after, worse, changes, ran, line) {
	line = number " suite " suite ": " title[suite]
	sub(/[ :]*$/, "", line)
	gsub(/#/, "\\#", line)
	if ((suite, "unpatched") in late)
		return skip(line, "the unpatched perf takes over " late[suite, "unpatched"] " s")
	n = split(tests[suite], each)
	for (i = 1; i <= n; i++) {
		before = outcome(each[i], "unpatched")
		after = outcome(each[i], "patched")
		total["unpatched", before]++
		total["patched", after]++
		worse += rank[after] < rank[before]
		ran += after == "Ok"
		if (before != after)
			changes = changes "# " each[i] " " name[each[i]] ": " before ", and with the fixes " after "\n"
	}
	if ((suite, "patched") in late) {
		worse++
		changes = changes "# the patched perf takes over " late[suite, "patched"] " s\n"
	}
	if (worse) {
		failed++
		print "not ok " line
	} else if (ran) {
		passed++
		print "ok " line
	} else {
		skip(line, n ? "none of its tests passes on either perf" : "the unpatched perf gave no result")
	}
	printf "%s", changes
}

function skip(line, reason) {
	skipped++
	print "ok " line " # SKIP " reason
}

function show_totals(side) {
	printf "# tests of the %s perf: %d Ok, %d Skip, %d FAILED\n", side,
		total[side, "Ok"], total[side, "Skip"], total[side, "FAILED"]
}

END {
	for (number = 1; number <= count; number++)
		judge(number, suites[number])
	print "1.." count + 0
	show_totals("unpatched")
	show_totals("patched")
	printf "# %d passed, %d failed, %d skipped\n", passed, failed, skipped
	exit failed ? 1 : passed ? 0 : 4
}
