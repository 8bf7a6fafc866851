#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

setup() {
	make_world
	mkdir usr-src
	program apt-cache <<<'exit 0'
	program dnf <<<'exit 0'
}

# make_archive PATH: its tree has a file "origin" with the archive's name.
make_archive() {
	make_tree linux
	basename "$1" >linux/origin
	mkdir -p linux/tools/testing/selftests/net
	tar -caf "$1" linux
}

@test "an archive is unpacked once, without its drivers" {
	make_archive linux.tar.gz
	tree=$(kernel-source linux.tar.gz)
	assert [ -f "$tree/tools/perf/Makefile" ]
	assert [ -d "$tree/tools/testing/selftests/net" ]
	refute [ -e "$tree/drivers" ]
	run -0 kernel-source linux.tar.gz
	assert_output "$tree"
}

@test "an archive that was replaced is unpacked again" {
	make_archive linux.tar.gz
	kernel-source linux.tar.gz
	make_archive newer.tar.gz
	mv newer.tar.gz linux.tar.gz
	assert_equal "$(cat "$(kernel-source linux.tar.gz)/origin")" newer.tar.gz
}

@test "a cut archive leaves nothing in the cache" {
	make_archive linux.tar.gz
	truncate -s -100 linux.tar.gz
	run -64 kernel-source linux.tar.gz
	assert_output --partial "cannot unpack"
	assert_equal "$(find cache/source -mindepth 1 -type d)" ""
}

@test "what is not a kernel is refused" {
	tar -cf other.tar project
	run -64 kernel-source other.tar
	assert_output --partial "holds no kernel tree"
	run -64 kernel-source project
	assert_output --partial "is not a kernel tree"
	run -64 kernel-source nowhere
}

@test "a tree is used where it is" {
	make_tree linux
	run -0 kernel-source linux
	assert_output "$(realpath linux)"
}

@test "6.12 is preferred, 6.1 is not taken for it, and the default falls back" {
	make_archive usr-src/linux-source-6.1.tar.gz
	make_archive usr-src/linux-source-6.8.0.tar.gz
	assert_equal "$(cat "$(kernel-source)/origin")" linux-source-6.8.0.tar.gz
	run -69 kernel-source 6.12
	assert_output --partial "no source of Linux 6.12"
	make_archive usr-src/linux-source-6.12.tar.gz
	assert_equal "$(cat "$(kernel-source)/origin")" linux-source-6.12.tar.gz
	assert_equal "$(cat "$(kernel-source 6.1)/origin")" linux-source-6.1.tar.gz
}

@test "the distribution's own package is downloaded once" {
	command -v dpkg-deb || skip "needs dpkg-deb"
	mkdir -p deb/DEBIAN deb/usr/src/linux-source-6.8.0
	chmod 755 deb/DEBIAN
	make_archive deb/usr/src/linux-source-6.8.0/linux-source-6.8.0.tar.gz
	printf '%s\n' 'Package: source' 'Version: 1' 'Architecture: all' >deb/DEBIAN/control
	dpkg-deb -b deb source.deb
	program apt-cache <<-'END'
		case $* in
		'depends linux-source') echo '  Depends: linux-source-6.8.0' ;;
		*'policy linux-source-6.8.0') printf 'linux-source-6.8.0:\n  Candidate: 6.8.0-1\n' ;;
		esac
	END
	program apt-get <<-'END'
		[[ $* == *'download linux-source-6.8.0=6.8.0-1' ]] && mv "$WORLD/source.deb" .
	END
	tree=$(kernel-source)
	assert_equal "$(cat "$tree/origin")" linux-source-6.8.0.tar.gz
	assert_equal "$(kernel-source)" "$tree"
	assert_equal "$(ls tmp)" ""
}

@test "with dnf the newest source package is downloaded" {
	command -v cpio || skip "needs cpio"
	make_archive linux-6.14.10.tar.gz
	program rpm2cpio <<<'cat "$@"'
	program dnf <<-'END'
		case $* in
		*repoquery*) printf '6.14.10-1\n\n6.14.9-1\n' ;;
		*'download --source kernel-6.14.10-1') echo linux-6.14.10.tar.gz | cpio -o -D "$WORLD" >kernel.src.rpm ;;
		*) exit 1 ;;
		esac
	END
	assert_equal "$(cat "$(kernel-source)/origin")" linux-6.14.10.tar.gz
	run -69 kernel-source 6.1
}
