# A program in the style of the VgaGames3 manual builds with pkg-config alone, and plays out right.
. "$top_srcdir/tests/common.sh"

cat >expected <<'TEXT'
frame 3: sunnyboy bounces off the wall's left
frame 7: sunnyboy and the shot destroy each other at 10,0
left: wall
TEXT

source=$top_srcdir/tests/install/manual-style.c
$CC $CFLAGS $LDFLAGS "$source" $(pkg-config --cflags --libs vg3obj) -o shared
./shared | diff expected - || fail "with the shared library"

if [ -f "$TEST_LIBDIR/libvg3obj.a" ]; then
    $CC $CFLAGS $LDFLAGS "$source" $(pkg-config --cflags vg3obj) \
        -Wl,-Bstatic $(pkg-config --static --libs vg3obj) -Wl,-Bdynamic -o static
    ./static | diff expected - || fail "with the static library"
fi
