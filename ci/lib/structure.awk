# SPDX-License-Identifier: GPL-2.0-only
# Prints a line for each breach of the rules of ci/check-structure. It reads lines of
# "folder PATH", "reads OBJECT: SOURCE FILE" and "symbol OBJECT: NAME TYPE".

function layer_of(path, part) {
	return split(path, part, "/") > 2 && part[1] == "harness" && part[2] in rank ? rank[part[2]] : 0
}

function oracle_of(path, part) {
	return path ~ /^harness\/oracles\/[^\/]+\// && split(path, part, "/") ? part[3] : ""
}

function may_use(path, oracle) {
	return oracle_of(path) == oracle || path ~ /^tests\// || path ~ "^bugs/[^/]+/measure-" oracle "[.]c$"
}

function depend(from, to, how, oracle) {
	oracle = oracle_of(to)
	if (layer_of(from) && layer_of(from) < layer_of(to))
		print from, how, to ", from a layer above its own"
	else if (oracle != "" && !may_use(from, oracle))
		print from, how, to ", which belongs to the oracle", oracle
}

BEGIN {
	for (i = split(layers, name); i; i--)
		rank[name[i]] = i
}

$1 == "folder" {
	if (!layer_of($2))
		print $2, "has no place among the layers"
	if (++folders == most + 1)
		print "harness/ has more than", most, "folders"
}

$1 == "reads" {
	source[$2] = $3
	if ($3 ~ /^harness\/[^\/]+$/)
		print $3, "has no place among the layers"
	depend($3, $4, "includes")
}

$1 == "symbol" && $4 ~ /^[Uvw]$/ {
	wanted[source[$2], $3]
	next
}

$1 == "symbol" {
	home[$3] = source[$2]
	is_function[$3] = $4 ~ /^[TW]$/
}

END {
	for (key in wanted) {
		split(key, pair, SUBSEP)
		if (!(pair[2] in home))
			continue
		depend(pair[1], home[pair[2]], "uses")
		if (is_function[pair[2]])
			calls[pair[1], home[pair[2]]] = pair[2]
	}
	for (key in calls) {
		split(key, pair, SUBSEP)
		if (pair[1] < pair[2] && (pair[2], pair[1]) in calls)
			print pair[1], "and", pair[2], "call each other:", calls[key] "(),", calls[pair[2], pair[1]] "()"
	}
}
