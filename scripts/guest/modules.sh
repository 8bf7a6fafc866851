#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: modules.sh FROM TO MODULE...
#
# Copies modules, with all that they depend on, from a built tree or a folder such as
# /lib/modules/RELEASE into the folder TO: uncompressed, and named NUMBER-MODULE in the
# order of loading. One that does not exist is left out. Paths are absolute.

set -euo pipefail
shopt -s nullglob
PATH+=:/usr/sbin:/sbin

from=$1 to=$2 root=$2.root
# kmod looks under usr/lib/ or lib/, according to how it was built. Any release will do.
installed=$root/usr/lib/modules/0.0

if ! command -v modprobe >/dev/null; then
	echo "finding its modules needs modprobe; install kmod" >&2
	exit 69
fi
trap 'rm -rf "$root"' EXIT
mkdir -p "${installed%/*}"
ln -s usr/lib "$root/lib"

if [[ -f $from/modules.dep.bin ]]; then
	ln -s "$from" "$installed"
else
	# depmod writes beside the modules, and would find stale ones in a tree.
	mkdir "$installed"
	while read -r module; do
		printf '%s\0' "$from/${module%.*}".{k[o],ko.[xzg]*}
	done <"$from/modules.order" | sed -z '/^$/d' | xargs -0r ln -sf -t "$installed"
	depmod -C /dev/null -b "$root" 0.0
fi

number=100
{ modprobe -C /dev/null -d "$root" -S 0.0 --show-depends -a "${@:3}" || true; } |
	sed -n 's,^insmod .*/modules/0\.0/\([^ ]*\).*,\1,p' | awk '!seen[$0]++' |
	while read -r module; do
		name=${module##*/} name=${name%%.*}
		case $module in
		*.xz) xz -dc ;;
		*.zst) zstd -dc ;;
		*.gz) gzip -dc ;;
		*) cat ;;
		esac <"$installed/$module" >"$to/$number-${name//-/_}"
		number=$((number + 1))
	done
