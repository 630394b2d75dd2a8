# Each library, shared or static, exports exactly the functions that its headers declare, and each of
# those has a man page and is in api.md. The core needs nothing but libc, and no symbol is in both.
. "$top_srcdir/tests/common.sh"

exported() {
    # A sanitizer adds symbols of its own, which begin with an underscore.
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort
}

for library in vg3obj vg3obj-host; do
    [ $library = vg3obj ] || [ -d "$TEST_INCLUDEDIR/$library" ] || continue
    cat "$TEST_INCLUDEDIR/$library"/*.h | grep -v '^ \|^/\*\|^#' | grep -o 'VG3_[a-z0-9_]*(' |
        tr -d '(' | sort >declared
    [ -s declared ] || fail "the headers of $library declare nothing"
    if [ -f "$TEST_LIBDIR/lib$library.so" ]; then
        exported -D "$TEST_LIBDIR/lib$library.so" | diff declared - || fail "lib$library.so differs"
    fi
    if [ -f "$TEST_LIBDIR/lib$library.a" ]; then
        exported "$TEST_LIBDIR/lib$library.a" | diff declared - || fail "lib$library.a differs"
    fi
    while read -r function; do
        grep -q "$function(" "$TEST_DATADIR/man/man3/$function.3" || fail "no page for $function"
        grep -qw "$function" "$top_srcdir/doc/api.md" || fail "api.md does not list $function"
    done <declared
done

if [ -f "$TEST_LIBDIR/libvg3obj.so" ]; then
    ! readelf -d "$TEST_LIBDIR/libvg3obj.so" | grep NEEDED | grep -v 'libc\.\|ld-linux\|san\.' ||
        fail "the core needs more than libc"
fi

# The objects still have the names that the installed files hide.
if [ -d "$TEST_INCLUDEDIR/vg3obj-host" ]; then
    for library in core host; do
        exported $(find "$top_builddir/lib/$library" -name 'libvg3obj*.o') | uniq >$library
        grep -q '^vg3_' $library || fail "found no internal symbols of the $library"
    done
    ! comm -12 core host | grep . || fail "both libraries define these"
fi
