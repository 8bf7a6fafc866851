# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# The system's package manager, apt or dnf, behind one set of verbs. Nothing here
# upgrades a package that is named to it. Needs SCRATCH.

readonly LOCK_SECONDS=600

MANAGER=none
if have apt-get; then
	MANAGER=apt
elif have dnf; then
	MANAGER=dnf
fi
lists_refreshed=

packages__is_installed() {
	case $MANAGER in
	apt) [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]] ;;
	dnf) rpm -q --quiet --whatprovides "$1" ;;
	*) false ;;
	esac
}

packages__is_offered() {
	case $MANAGER in
	apt) [[ $(apt-cache policy "$1" 2>/dev/null) == "$1:"*'Candidate: '[0-9]* ]] ;;
	dnf) [[ -n $(dnf -q repoquery --whatprovides "$1" 2>/dev/null) ]] ;;
	*) false ;;
	esac
}

# Container images come without them. dnf fetches its own.
packages__have_lists() {
	[[ $MANAGER != apt ]] || [[ $(apt-cache policy 2>/dev/null) == *' Packages'* ]]
}

# sudo may ask for a password only if there is a terminal to answer on.
packages__can_install() {
	[[ $(id -u) == 0 ]] && return
	have sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

packages__as_root() {
	local command=(env LC_ALL=C DEBIAN_FRONTEND=noninteractive "$@")

	[[ $(id -u) == 0 ]] || command=(sudo -n "${command[@]}")
	"${command[@]}" </dev/null &>"$SCRATCH/packages.log"
}

# apt can wait for dpkg's lock, but for the locks on its own folders it can only be asked again.
packages__apt() {
	local deadline=$((SECONDS + LOCK_SECONDS))

	until packages__as_root apt-get -q -y -o DPkg::Lock::Timeout=$LOCK_SECONDS "$@"; do
		grep -q 'Could not get lock' "$SCRATCH/packages.log" && ((SECONDS < deadline)) || return 1
		sleep 1
	done
}

# Fails if there is nothing to gain: the lists are dnf's, or as new as they can be made.
packages__refresh() {
	[[ $MANAGER == apt && -z $lists_refreshed ]] && packages__can_install || return 1
	lists_refreshed=1
	say "updating the package lists"
	# One dead source fails the update, though the others may have what is wanted.
	packages__apt update || packages__show_log
}

packages__install() {
	# apt would also upgrade whatever shares a source package with something that it
	# installs, and perf shares the kernel's with linux-libc-dev.
	local apt_install=(-o APT::Get::Upgrade-By-Source-Package=false
		install --no-install-recommends --no-upgrade "$@")

	say "installing $*"
	if [[ $MANAGER == dnf ]]; then
		packages__as_root dnf -y --setopt=install_weak_deps=False install "$@"
	else
		# Old lists name versions that the archive has dropped.
		packages__apt "${apt_install[@]}" || { packages__refresh && packages__apt "${apt_install[@]}"; }
	fi
}

# The command with which an administrator would install these packages.
packages__advice() {
	if [[ $MANAGER == dnf ]]; then
		echo "dnf install $*"
	else
		echo "apt-get update && apt-get install --no-upgrade $*"
	fi
}

packages__show_log() {
	tail -n 10 "$SCRATCH/packages.log" | sed 's/^/    /' >&2
}
