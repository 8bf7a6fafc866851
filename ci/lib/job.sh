# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# What the scripts behind the GitHub workflows share. They run anywhere else too.

# shellcheck disable=SC2034 # for the caller
HARNESS=${PERFTORTURE:-$ROOT/build/perftorture}

# job__options ARGUMENT...: for a script that has none but --help.
job__options() {
	case ${1-} in
	-h | --help) show_help ;;
	-*) bad_usage "unknown option $1" ;;
	esac
}

job__no_arguments() {
	job__options "$@"
	(($# == 0)) || bad_usage "it takes no argument such as $1"
}

# job__build GROUP...: builds the harness, and installs these groups of ci/setup as well.
job__build() {
	[[ -z ${PERFTORTURE-} ]] || return 0
	"$ROOT/ci/setup" build "$@"
	make -s -C "$ROOT" -j"$(nproc)" BUILD=build
}

# job__summary FILE: adds it to the job's summary, if both exist.
job__summary() {
	[[ -z ${GITHUB_STEP_SUMMARY-} || ! -f $1 ]] || cat -- "$1" >>"$GITHUB_STEP_SUMMARY"
}
