#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: apt.sh FOLDER find source|kernel VERSION|newest SUITES...
#        apt.sh FOLDER download SUITES PACKAGE...
#
# Finds and downloads the distribution's kernel packages, without root and without
# installing them. It is built into perftorture, and scripts/kernel-source runs it too.
#
# SUITES is "own", for those in the machine's apt sources, or "other", for all of
# Debian's on the same mirror. The package lists of the latter are kept in FOLDER.
#
# "find" takes a version from the first SUITES that has it, and the newest from any.
# It prints one line: the version in full, then the arguments for "download", which
# writes to the current folder. After a failure, the last line on standard error says why.

set -euo pipefail
export LC_ALL=C

# Debian moves these names on with each release, so the list does not age.
readonly OTHER_SUITES=(oldoldstable {oldstable,stable}{,-backports} testing unstable)
readonly LISTS_MAX_MINUTES=1440

folder=$1
options=()

die() {
	echo "$*" >&2
	exit 69
}

# The lists may be the cause, so the next run fetches them again.
die_of_lists() {
	rm -f "$folder/updated"
	die "$@"
}

first_error() {
	awk '/^[EW]: / && !error { error = $0 } { last = $0 } END { print error ? error : last }' "$1"
}

apt_get() {
	apt-get -o APT::Sandbox::User="$(id -un)" "${options[@]}" "$@"
}

# shellcheck disable=SC2016 # apt expands it
list_mirrors() {
	apt_get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Identifier: Packages' "$@"
}

# update_lists MIRROR. The machine's settings stay in force, for its proxy and the like;
# but not its hooks, nor any that would let an unsigned list in.
update_lists() {
	local root=/

	eval "$(apt-config shell root Dir/d)"
	cat >"$folder/sources/debian.sources" <<-END
		Types: deb
		URIs: $1
		Suites: ${OTHER_SUITES[*]}
		Components: main
		Architectures: $(dpkg --print-architecture)
		Targets: Packages
		Signed-By: ${root}usr/share/keyrings/debian-archive-keyring.gpg
	END
	cat >"$folder/apt.conf" <<-'END'
		#clear APT::Update;
		#clear APT::Default-Release;
		APT::Update::Error-Mode "any";
		APT::Get::AllowUnauthenticated "false";
		Acquire::AllowInsecureRepositories "false";
		Acquire::AllowDowngradeToInsecureRepositories "false";
		Acquire::AllowWeakRepositories "false";
		Acquire::AllowReleaseInfoChange "true";
		Acquire::GzipIndexes "true";
		Acquire::PDiffs "false";
	END
	echo "fetching the package lists of Debian's other suites" >&2
	# A mirror need not have every suite, and old lists serve a machine that is offline.
	apt_get -qq update 2>"$folder/errors" || first_error "$folder/errors" >&2
	[[ -n $(list_mirrors) ]] ||
		die "cannot get the lists of Debian's other suites: $(first_error "$folder/errors")"
	touch "$folder/updated"
}

# use_suites SUITES: points apt at them. A machine with no Debian mirror has only its own.
use_suites() {
	local mirror

	options=()
	[[ $1 == other ]] || return 0
	mirror=$(list_mirrors 'Label: Debian' | sed -n 1p)
	[[ -n $mirror ]] || return 0
	mkdir -p "$folder"/{lists/partial,sources,empty}
	: >>"$folder/none"
	exec 9>>"$folder/lock"
	flock 9
	options=(-c "$folder/apt.conf" -o Dir::State::lists="$folder/lists" -o Dir::State::status="$folder/none"
		-o Dir::Etc::sourcelist="$folder/none" -o Dir::Etc::sourceparts="$folder/sources"
		-o Dir::Etc::preferences="$folder/none" -o Dir::Etc::preferencesparts="$folder/empty"
		-o Dir::Cache="$folder" -o Dir::Cache::pkgcache=pkgcache.bin -o Dir::Cache::srcpkgcache=)
	[[ -n $(find "$folder" -maxdepth 1 -name updated -mmin -$LISTS_MAX_MINUTES) ]] ||
		update_lists "$mirror"
}

# The list_ functions turn package names into lines of "VERSION SUITES PACKAGE...".
# Debian has linux-source-6.12, and Ubuntu linux-source-6.8.0.
list_source() {
	sed -En "s/^linux-source-([0-9.]+)$/\1 $1 &/p"
}

# Plain kernels only, as cloud flavours lack 9p. A kernel may be split into several
# packages, of which a mirror drops the modules before the rest.
list_kernel() {
	local release='[0-9]+\.[0-9]+\.[0-9]+(-[0-9]+)?(\+[a-z0-9.+]+)?'

	sed -En "s/^linux-(image|binary|base|modules)-($release-($(dpkg --print-architecture)|generic))$/\2 \1 &/p" |
		sort | awk -v suites="$1" '{ has[$1, $2]; packages[$1] = packages[$1] " " $3 }
			END {
				for (r in packages)
					if ((r, "image") in has && (!((r, "binary") in has) || (r, "modules") in has))
						print r, suites packages[r]
			}'
}

# choose VERSION|newest: the newest line that matches, and of equals the first.
choose() {
	sort -s -k1,1Vr | awk -v wanted="$1" '!done && (wanted == "newest" ||
		index($1, wanted) == 1 && substr($1, length(wanted) + 1, 1) !~ /[0-9a-z]/) { print; done = 1 }'
}

find_packages() {
	local kind=$1 wanted=$2 suites offers='' chosen series

	for suites in "${@:3}"; do
		use_suites "$suites"
		offers+=$(apt-cache "${options[@]}" pkgnames linux- | "list_$kind" "$suites")$'\n'
		chosen=$(sed '/^$/d' <<<"$offers" | choose "$wanted")
		[[ -z $chosen || $wanted == newest ]] || break
	done
	if [[ -z $chosen ]]; then
		series=$(grep -Eo '^[0-9]+\.[0-9]+' <<<"$offers" | sort -uV | paste -sd ' ') ||
			die "apt knows of no $kind package; run apt-get update"
		[[ $suites == other ]] || die "apt offers only ${series// /, }"
		die_of_lists "apt offers only ${series// /, }$(sed -n '1s/.*/ (&)/p' "$folder/errors" 2>/dev/null)"
	fi
	# The name of a source package, unlike a kernel's, stays the same from upload to upload.
	if [[ $kind == source ]]; then
		read -r _ suites _ <<<"$chosen"
		[[ $suites == other ]] || options=()
		chosen+="=$(apt-cache "${options[@]}" show --no-all-versions "${chosen##* }" | sed -n 's/^Version: //p')"
	fi
	echo "$chosen"
}

download_packages() {
	local errors

	use_suites "$1"
	errors=$(apt_get -qq download "${@:2}" 2>&1) && return
	errors="cannot download ${*:2}: $(first_error <(echo "$errors"))"
	[[ $1 == other ]] || die "$errors; apt-get update may help"
	die_of_lists "$errors"
}

command -v apt-get >/dev/null || die "there is no apt to fetch it with"
"$2_packages" "${@:3}"
