# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# shellcheck disable=SC2154 # the caller sets results and the target
#
# Repeated runs of the harness on one build, and what they say about one finding.
#
# A trial is a folder. Its file "runs" has a line for each run of each case:
# CASE, VERDICT and the kinds of its findings, the first two ending in a tab.
#
# The finding sought is target_kind in target_case; either may be empty, for any.
# background lists "CASE<tab>KIND" for the findings that the good end has too.

# After these the recording may be missing or cut short, and with it the finding sought.
readonly MASKING='crash hang abort parse-error'
# Only a run that says nothing this many times, and more often than not, ends a trial.
readonly PATIENCE=3

# trial__run TRIAL COUNT: adds COUNT runs, and sets harness_status.
# Known bugs are findings like any other. Blame would only run each failure again.
trial__run() {
	local batch

	mkdir -p "$1"
	batch=$(mktemp -d "$1/batch.XXXXXX")
	harness_status=0
	commits__run "$batch" --strict --no-blame --repeat "$2" || harness_status=$?
	((harness_status != 130 && harness_status != 143)) || exit "$harness_status"
	harness__query "$batch" '.cases[] | [.name, .verdict, ([.findings[]?.kind] | join(" "))] |
		map(plain) | join("\t")' >"$batch/runs" || : >"$batch/runs"
	cat "$batch/runs" >>"$1/runs"
	ln -sfn "${batch##*/}" "$1/last"
}

# Prints each "CASE<tab>KIND" once, the commonest first, and equals in their order of appearance.
trial__findings() {
	awk -F '\t' '$2 == "fail" || $2 == "xfail" {
			for (i = split($3, kinds, " "); i; i--) {
				finding = $1 "\t" kinds[i]
				if (!count[finding]++)
					first[finding] = NR * 1000 + i
				else if (last[finding] == NR)
					count[finding]--
				last[finding] = NR
			}
		} END {
			for (finding in count)
				print count[finding] "\t" first[finding] "\t" finding
		}' "$1/runs" | sort -k1,1nr -k2,2n | cut -f3-
}

# trial__count TRIAL: sets hits, the runs with the finding, and clean, the runs that
# could have shown it and did not. Of several cases, the one that ran least counts.
trial__count() {
	hits=0 clean=0
	[[ -f $1/runs ]] || return 0
	read -r hits clean < <(CASE=$target_case KIND=$target_kind BACKGROUND=$background \
		awk -F '\t' -v masking=" $MASKING " '
		ENVIRON["CASE"] != "" && $1 != ENVIRON["CASE"] || $2 == "skip" { next }
		{
			hit = 0
			masked = $2 == "broken"
			for (i = $2 ~ /^x?fail$/ ? split($3, kinds, " ") : 0; i; i--) {
				if (ENVIRON["KIND"] == "" ? $2 == "fail" : kinds[i] == ENVIRON["KIND"])
					hit = 1
				else if ($2 == "fail" && index(masking, " " kinds[i] " ") &&
					 !index("\n" ENVIRON["BACKGROUND"] "\n", "\n" $1 "\t" kinds[i] "\n"))
					masked = 1
			}
			hits += hit
			clean[$1] += !hit && !masked
		} END {
			for (name in clean)
				if (least == "" || clean[name] < least)
					least = clean[name]
			print hits + 0, least + 0
		}' "$1/runs")
}

# trial__judge TRIAL NEEDED: sets verdict to bad, good after NEEDED clean runs, or
# skip. Batches grow, so that a bad commit costs few runs and a good one few boots.
trial__judge() {
	local needed=$2 size=1 asked

	trial__count "$1"
	asked=$clean
	while ((!hits && clean < needed)); do
		if ((asked - clean >= PATIENCE && asked - clean > clean)); then
			verdict=skip
			return
		fi
		((size <= needed - clean)) || size=$((needed - clean))
		trial__run "$1" "$size"
		trial__count "$1"
		asked=$((asked + size)) size=$((size * 2))
	done
	# shellcheck disable=SC2034 # for the caller
	((hits)) && verdict=bad || verdict=good
}
