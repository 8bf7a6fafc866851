#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A report is enough for somebody who has nothing else.

load common
load results

CASE=basic/roomy/storm-faults/attached

html() {
	xpath "$1" "$2" --html
}

# Every link of a page leads to an anchor on it, to a file beside it, or to a commit.
assert_links_hold() {
	local link
	while read -r link; do
		case $link in
		'#'*) assert_equal "$link $(grep -oF "id=\"${link#?}\"" "$1" | wc -l)" "$link 1" ;;
		https://git.kernel.org/*) ;;
		/*) fail "not relative: $link" ;;
		*) assert [ -e "$(dirname "$1")/$(printf %b "${link//%/\\x}")" ] ;;
		esac
	done < <(grep -oP 'href="\K[^"]*' "$1" | sort -u)
}

@test "results say what was tested, under the label that they were given" {
	need perf-events perf
	mkdir bin
	printf '#!/bin/sh\nexit 1\n' >bin/dpkg-query
	printf '#!/bin/sh\necho "ii glibc 2.40-3.fc41"; echo "package libzstd is not installed"; exit 1\n' >bin/rpm
	chmod +x bin/*
	PATH=$PWD/bin:$PATH run -0 perftorture run "$CASE" --label 'rc 2' \
		--json r.json --html r.html --junit r.xml --markdown r.md
	assert_line --regexp '^# rc 2: perf .* on Linux '
	assert_json r.json '.environment | .label == "rc 2" and .packages == {glibc: "2.40-3.fc41"}'
	local distribution promise file
	distribution=$(sh -c '. /etc/os-release && echo "$PRETTY_NAME"')
	promise=$(perftorture list "$CASE" | sed -n 's/^# //p')
	assert_equal "$(jq -r '.cases[0].tests' r.json)" "$promise"
	for file in r.html r.xml r.md; do
		grep -qF 'rc 2' $file
		grep -qF "$distribution" $file
	done
	grep -qF "${promise:0:20}" r.html
	grep -qF 'glibc 2.40-3.fc41' r.xml
}

@test "perf's package is named only if that perf was tested" {
	need perf-events perf
	[[ $(command -v perf) == /usr/bin/perf ]] && dpkg-query -W linux-perf >package || skip "perf is not Debian's"
	perftorture run "$CASE" --json r.json
	assert_equal "$(jq -r '.environment.packages["linux-perf"]' r.json)" "$(cut -f2 package)"
	wrapper
	perftorture run "$CASE" --perf ./wrapper --json r.json
	assert_json r.json '.environment.packages | has("libc6") and (has("linux-perf") | not)'
}

@test "links to the evidence survive a move, a merge and an odd name" {
	tool xmllint
	need perf-events perf libperf
	local odd=$'a b#?%41:\xff' again
	mkdir -p job/pages
	run -1 perftorture run "$CASE" --recorder reference:repeat --no-blame --out "$PWD/job/$odd" \
		--json job/r.json --html job/pages/r.html --junit job/r.xml
	mv job artifact
	assert_links_hold artifact/pages/r.html
	assert_equal "$(html artifact/pages/r.html 'string(//a[.="report.txt"]/@href)')" \
		'../a%20b%23%3F%2541%3A%FF/basic_roomy_storm-faults_attached.1/report.txt'
	run -1 grep -E "(evidence|again): .*$PWD" artifact/r.xml

	run -1 perftorture report artifact/r.json --json merged.json
	run -1 perftorture report merged.json --html merged.html
	assert_links_hold merged.html
	grep -q 'href="artifact/a.*/scenario.ini"' merged.html

	# Without its evidence, the page has no dead link, and a command that needs no file.
	rm -r "artifact/$odd"
	run -1 perftorture report merged.json --html alone.html
	assert_links_hold alone.html
	again=$(html alone.html 'string(//dt[.="again"]/following-sibling::dd)')
	assert_regex "$again" "^perftorture run $CASE (--perf=[^ ]+ )?--recorder=reference:repeat\$"
	run -1 sh -c "$again --no-blame"
}

@test "a link in somebody's results cannot lead off the machine" {
	save run.json 'failing("a"; "crash") + {folder: "f", evidence: ("javascript:alert(1)/", "//example.org/", "https://example.org/")}'
	mkdir -p 'javascript:alert(1)' example.org https:/example.org
	run -1 perftorture report run.json --html r.html
	assert_equal "$(grep -oP 'href="\K[^#"][^"]*' r.html)" $'javascript%3Aalert%281%29/\nexample.org/\nhttps%3A/example.org/'
}

@test "a known bug is described on the page, with its fix" {
	tool xmllint
	run -0 perftorture recheck "$ROOT/tests/kept/drop-lost-counts" --json r.json
	run -0 perftorture report r.json --html r.html
	assert_links_hold r.html
	run -0 html r.html 'string(//div[@id=substring((//em/a)[2]/@href, 2)])'
	assert_output --partial 'What happens'
	assert_output --partial "$(sed -n '1s/^# //p' "$ROOT/bugs/drop-lost-counts/fix")"
	assert_output --partial 'perftorture bugs drop-lost-counts --mail'

	save upstream.json 'known("a")'
	jq '.known_bugs["record-spin"] = {title: "t", text: "Fixed by commit 1e826983ceef, not commit abc."}' upstream.json |
		perftorture report - --html r.html
	assert_equal "$(html r.html 'string(//a[starts-with(@href, "https")]/@href)')" https://git.kernel.org/stable/c/1e826983ceef
}

@test "failures that are alike make one group, which says what they share" {
	tool xmllint
	save run.json 'c("broken/1", "broken/2"; "broken") + {reason: "no overflow"},
		(failing("other"; "crash") | .findings[0].facts = {signal: ("SIGSEGV", "SIGABRT")}),
		(range(87) | failing("z/\(.)"; "silent-loss") + {facts: {tool: "record", uses: "compression \(["aio", "pipe"][. % 2])"}} |
			.findings[0].blame = "recorder"),
		c("z/lucky"; "pass") + {facts: {tool: "record", uses: "compression"}},
		(range(20) | c("z/p\(.)"; "pass") + {facts: {tool: "record", uses: "aio"}})'
	run -1 perftorture report run.json --html r.html --markdown r.md
	assert_links_hold r.html
	assert_equal "$(html r.html '//h3/text()' | sed 's/ $//')" "silent-loss
crash, signal = SIGSEGV
crash, signal = SIGABRT
broken: no overflow"
	assert_equal "$(html r.html 'count(//details[@open])')" 3
	assert_equal "$(html r.html 'string(//section[1]/dl/dd[1])')" 'uses = compression (87 of the 88 cases with it)'
	run -0 html r.html 'string(//section[1]/dl)'
	assert_output --partial 'recorder in 87'
	refute_output --regexp 'aio|pipe'
	grep -qF 'uses = compression (87 of the 88 cases with it)' r.md
	assert_equal "$(grep -c '^\*\*fail\*\*' r.md)" 3
}

@test "several results make a table of perf against kernel, with what changed" {
	tool xmllint
	save 1.json 'c("a"; "pass"), failing("b"; "hang")' '{perf_version: "6.9"}'
	save 2.json 'failing("a"; "crash")' '{perf_version: "6.12"}'
	save 3.json 'c("b"; "pass")' '{perf_version: "6.12"}'
	save 4.json 'c("a", "b"; "pass")' '{perf_version: "6.12", guest: "Linux 7.3, 2 CPUs, 2048 MB, KVM"}'
	save 5.json 'c("a", "b"; "pass")' '{perf_version: "6.12", label: "patched"}'
	run -1 perftorture report 4.json 2.json 3.json --json some.json
	run -1 perftorture report some.json 5.json 1.json --html r.html --markdown r.md --json all.json
	assert_links_hold r.html
	assert_json all.json '(.runs | length) == 4 and [.cases[].run] == [0, 0, 1, 1, 2, 2, 3, 3]'
	assert_equal "$(html r.html '//th/text()')" $'Linux 6.1\nLinux 7.3, guest\nperf 6.9\nperf 6.12'
	assert_equal "$(html r.html '//tr[3]/td[1]//a/text()')" $'1 broke, 1 fixed\n1 fixed'
	assert_equal "$(html r.html 'string(//tr[2]/td[2])')" ''
	run -0 html r.html 'string(//div[@id=substring(//tr[3]/td[1]//a/@href, 2)])'
	assert_output --regexp 'Brokea: crash.*Fixedb: hang'
	# shellcheck disable=SC2016 # Markdown's quotes
	grep -qxF -e '- `patched: perf 6.12 on Linux 6.1` against `perf 6.12 on Linux 6.1`: 1 fixed' r.md

	jq '.cases[0].run = 4' all.json >bad.json
	run -64 perftorture report bad.json
	assert_output --partial 'case 1: "run" names none of the "runs"'
}

@test "JUnit tells data loss under a known bug from other known bugs, and from a skip" {
	tool xmllint
	save run.json 'skipped("a"), known("b"), (known("c") + {unexplained: 7} | .findings[0].kind = "silent-loss")'
	run -0 perftorture report run.json --junit r.xml
	assert_equal "$(xpath r.xml '//skipped/@type' | tr -d ' \n')" 'type="not-run"type="known-bug"type="known-data-loss"'
	assert_regex "$(xpath r.xml 'string(//testcase[3]/skipped/@message)')" '^DATA LOSS, 7 of 100 events: known bug record-spin'
	assert_equal "$(xpath r.xml 'string(//testcase[3]//property[@name="known_bug"]/@value)')" record-spin
	assert_equal "$(xpath r.xml 'string(//property[@name="known_data_loss_cases"]/@value)')" 1
}

@test "a run that --fail-fast stopped is not called interrupted, unless one beside it was" {
	save run.json 'failing("a"; "crash")'
	jq '.interrupted = true | .not_run = 3' run.json >stopped.json
	jq '.interrupted = true' run.json >cut.json
	run -1 perftorture report stopped.json --html r.html --junit r.xml --markdown r.md
	assert_line 'Bail out! stopped at the first failure, with 3 cases not run'
	run -1 grep -e interrupted -e '<error' r.*
	assert_equal "$(grep -l 'with 3 cases not run' r.*)" $'r.html\nr.md\nr.xml'
	run -1 perftorture report stopped.json cut.json
	assert_line 'Bail out! interrupted'
}
