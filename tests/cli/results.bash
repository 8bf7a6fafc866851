# SPDX-License-Identifier: GPL-2.0-only
# Made-up results, and tools to read reports, for the tests of both.

MARKUP=$'<img src=x onerror=alert(1)>]]></style></failure>"\'&amp; `` | [a](b) @all **x** \e[2J\r\n# Heading\nnot ok 9\x01'

# save FILE CASES [ENVIRONMENT]: both are jq expressions, which may use $text.
save() {
	jq -n --arg text "$MARKUP" '
		def c($name; $verdict): {$name, $verdict, seconds: 1, emitted: 100, recorded: 100, reported_lost: 0, findings: []};
		def failing($name; $kind): c($name; "fail") + {findings: [{$kind, message: "it went wrong"}]};
		def known($name): c($name; "xfail") + {findings: [{kind: "spin", message: "it spun", known_bug: "record-spin"}]};
		def skipped($name): c($name; "skip") + {reason: "no KVM"};
		{format: 1, environment: ({recorder: "perf", kernel: "6.1"} + '"${3:-null}"'), cases: ['"$2"']}' >"$1"
}

tool() {
	command -v "$1" >/dev/null || skip "$1 is missing"
}

xpath() {
	xmllint ${3:+"$3"} --xpath "$2" "$1" 2>/dev/null
}

# The elements and attributes of a page, without its text.
skeleton() {
	grep -oE '<[a-zA-Z/][^ >]*|[a-z]+="' "$1"
}
