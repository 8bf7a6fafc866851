# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# Completion for bash. Commands, options, cases and faults are asked of the program that is being
# completed, so there is no list here to go stale. Where nothing is offered, bash offers files.

# Offers those lines of its input that begin with $word. compgen -W would run what they hold.
_perftorture_offer() {
	local line

	while IFS= read -r line; do
		[[ $line != "$word"* ]] || COMPREPLY+=("$line")
	done
}

_perftorture_ask() {
	"$program" "$@" 2>/dev/null
}

_perftorture_commands() {
	_perftorture_ask --help | sed -n 's/^  \([a-z]*\) .*/\1/p'
}

# There are hundreds of cases, so they come one part of the name at a time.
_perftorture_cases() {
	local slashes=${word//[!\/]/}

	_perftorture_ask list --names | cut -d/ -f "1-$((${#slashes} + 2))" |
		sed -E "s,^(([^/]*/){$((${#slashes} + 1))}).*,\\1," | sort -u
}

_perftorture_workloads() {
	_perftorture_ask workload --help | sed -n 's/^\([a-z]*\)   *[a-z].*/\1/p'
}

# Quoted, since a branch's name can hold what a shell would run.
_perftorture_revisions() {
	local name

	echo HEAD
	git for-each-ref --format='%(refname:short)' 2>/dev/null | while read -r name; do
		printf '%q\n' "$name"
	done
}

_perftorture_files() {
	compgen -f -- "$word"
}

# _perftorture_values OPTION
_perftorture_values() {
	case $1 in
	--level) printf '%s\n' quick full ;;
	--recorder) printf '%s\n' perf reference && _perftorture_files ;;
	--workload) _perftorture_workloads ;;
	--fault) _perftorture_ask list --faults | grep -o '^[a-z][a-z-]*' ;;
	--require) _perftorture_cases ;;
	--need) _perftorture_ask doctor | awk '$1 == "yes" || $1 == "no" { print $2 }' ;;
	--carrier | --payload)
		sed -En "s/^  $1 NAME +(.*,.*)/\\1/p" <(_perftorture_ask exec --help) |
			sed -E 's/ \([^)]*\)| for .*//g; s/(,? or|,) /\n/g'
		;;
	esac
}

# _perftorture_operands COMMAND
_perftorture_operands() {
	case $1 in
	help) _perftorture_commands ;;
	run | list) _perftorture_cases ;;
	bisect | compare) _perftorture_revisions && _perftorture_cases ;;
	workload) _perftorture_workloads ;;
	bugs) _perftorture_ask bugs | awk 'NR > 2 && /^[a-z]/ { print $1 }' ;;
	esac
}

_perftorture() {
	local program=${1/#\~\//$HOME/} word=$2 option=$3 command=${COMP_WORDS[1]} options i

	COMPREPLY=()
	if ((COMP_CWORD == 1)); then
		_perftorture_offer < <(_perftorture_commands && printf '%s\n' help --help --version)
		return
	fi
	# What follows is another program's command line.
	for ((i = 2; i < COMP_CWORD; i++)); do
		[[ ${COMP_WORDS[i]} == -- ]] || continue
		((i + 1 < COMP_CWORD)) || _perftorture_offer < <(compgen -c -- "$word")
		return 0
	done
	# bash splits --level=full into three words.
	[[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
	options=$(_perftorture_ask help "$command" | sed -n '/^Options:/,$p')
	if [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]] ||
		[[ $option == --* && $options == *$'\n'"  $option "[![:space:]]* ]]; then
		_perftorture_offer < <(_perftorture_values "$option")
	elif [[ $word == -* ]]; then
		_perftorture_offer < <({ grep -o '^  --[a-z-]*' <<<"$options" && echo --help; } | tr -d ' ' | sort -u)
	else
		_perftorture_offer < <(_perftorture_operands "$command")
	fi
	# compopt works only under readline.
	[[ ${COMPREPLY[0]-} != */ ]] || compopt -o nospace 2>/dev/null || true
	[[ $option != --recorder ]] || compopt -o filenames 2>/dev/null || true
}

complete -o default -F _perftorture perftorture
