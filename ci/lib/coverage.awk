# SPDX-License-Identifier: GPL-2.0-only
# Reads "FILE LINE FUNCTION" for each line that has code, and prints ci/coverage's table.
# The files "ours" and "theirs" have a FILE:LINE for each line that ran.

function row(name, lines, by_us, by_them) {
	printf "%-34s %6d %7.1f%% %10s\n", name, lines, 100 * by_us / lines,
		has_theirs ? sprintf("%.1f%%", 100 * by_them / lines) : "-"
}

BEGIN {
	while ((getline place <ours) > 0)
		we_ran[place]
	while ((getline place <theirs) > 0)
		has_theirs = they_ran[place] = 1
	printf "" >unreached
}

without != "" && $3 ~ without {
	left_out++
	next
}

{
	place = $1 ":" $2
	if (!lines[$1]++)
		files[++file_count] = $1
	us[$1] += place in we_ran
	them[$1] += place in they_ran
	if (place in we_ran)
		next
	if ($1 $3 != last)
		printf "%s%s %s:", last == "" ? "" : "\n", $1, $3 >unreached
	printf " %d", $2 >unreached
	last = $1 $3
}

END {
	if (last != "")
		print "" >unreached
	printf "%-34s %6s %8s %10s\n", "file", "lines", "cases", "perf test"
	for (i = 1; i <= file_count; i++) {
		row(files[i], lines[files[i]], us[files[i]], them[files[i]])
		all += lines[files[i]]
		all_us += us[files[i]]
		all_them += them[files[i]]
	}
	row("all", all, all_us, all_them)
	printf "%d more lines are left out by ci/coverage.txt\n", left_out
}
