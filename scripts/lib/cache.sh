# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# The cache. An entry appears by a rename, so one that exists is whole, and it
# never changes afterwards. Its time is that of its last use, and `perftorture cache`
# prunes by that, while no script holds the shared lock.

# shellcheck disable=SC2034
CACHE=$(realpath -m "${PERFTORTURE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/perftorture}")

if [[ -w $CACHE ]] && have flock && { [[ -r $CACHE/in-use.lock ]] || touch "$CACHE/in-use.lock"; }; then
	exec {cache_in_use}<"$CACHE/in-use.lock"
	flock -s -w 600 "$cache_in_use" || die "$EX_UNAVAILABLE" "$CACHE is still being pruned after ten minutes"
fi

# cache__label ENTRY TEXT: says what it is, for `perftorture cache`, and that it is used now.
cache__label() {
	printf '%s\n' "$2" >"$1/.about"
	touch "$1"
}

# cache__lock PATH: has PATH to itself until the calling shell, and every
# process that it started, has ended.
cache__lock() {
	local fd

	if ! mkdir -p "${1%/*}" 2>/dev/null || [[ ! -w ${1%/*} ]]; then
		die "$EX_UNAVAILABLE" "cannot write to ${1%/*}: set PERFTORTURE_CACHE to another folder"
	fi
	exec {fd}>>"$1.lock"
	flock -n "$fd" && return
	say "waiting for another run that is using $1"
	flock -w 7200 "$fd" || die "$EX_UNAVAILABLE" "$1 is still in use after two hours"
}

# cache__entry FOLDER COMMAND...: unless FOLDER exists, makes it by running
# COMMAND with an empty folder as its last argument.
cache__entry() (
	local entry=$1

	if [[ -d $entry ]]; then
		touch -c "$entry" 2>/dev/null || true
		return 0
	fi
	cache__lock "$entry"
	[[ ! -d $entry ]] || return 0
	# shellcheck disable=SC2064 # the name is local, so it is expanded now
	trap "rm -rf ${entry@Q}.partial" EXIT
	rm -rf "$entry.partial"
	mkdir "$entry.partial"
	"${@:2}" "$entry.partial"
	mv -T "$entry.partial" "$entry"
)
