# SPDX-License-Identifier: GPL-2.0-only
# Reads a C file in the kernel's style, and prints each small change that one of its lines
# allows, as "LINE KIND RULE" between tabs. RULE is for sed -E.

function offer(kind, rule) {
	printf "%d\t%s\t%d%s\n", FNR, kind, FNR, rule
}

{
	code = $0
	gsub(/"([^"\\]|\\.)*"/, "\"\"", code)
	sub(/[ \t]*\/\*.*\*\/$/, "", code)
	whole = gsub(/\(/, "(", code) == gsub(/\)/, ")", code)
	begins = before ~ /([;{}:)]|else|\*\/)$/
	declares = code ~ /^\t+[A-Za-z_][A-Za-z_0-9]* [*A-Za-z_]/ && code !~ /^\t+goto /
	if (code != "")
		before = code
}

begins && whole && !declares && code ~ /^\t+[^\t {}].*;$/ && code !~ /^\t+(return|for|while)[ ;]/ {
	offer("dropped", "s/[^\\t].*/;/")
}

whole && $0 ~ /^\t+(} else |else )?if \(.*\)( \{)?$/ {
	offer("turned", "s/if \\((.*)\\)/if (!(\\1))/")
}

$0 ~ /"/ { next }
code ~ / [<>] / { offer("off-by-one", "s/ ([<>]) / \\1= /"); next }
code ~ / [<>]= / { offer("off-by-one", "s/ ([<>])= / \\1 /"); next }
code ~ / [-+] 1([^0-9]|$)/ { offer("off-by-one", "s/ [-+] 1([^0-9]|$)/\\1/") }
