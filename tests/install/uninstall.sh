# `make uninstall` takes away each file that `make install` made, and the project's own folders.
. "$top_srcdir/tests/common.sh"

# A copy of the stage, since installing again would relink under the tests that run beside this one.
cp -a "$top_builddir/tests/stage" root
[ -n "$(find root -name 'libvg3obj*')" ] || fail "nothing was installed"
make -s -C "$top_builddir" uninstall-am DESTDIR="$scratch/root" >log 2>&1 || { cat log; fail "make failed"; }
left=$(find root ! -type d -o -name vg3obj -o -name vg3obj-host)
[ -z "$left" ] || fail "left behind: $left"
