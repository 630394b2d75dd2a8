# The installed sources of balls, rocks and horde build with pkg-config alone, and do what they say.
. "$top_srcdir/tests/common.sh"

cflags=$(pkg-config --cflags vg3obj-host)
libs=$(pkg-config --libs vg3obj-host)
$CC $CFLAGS $cflags -c "$top_srcdir/tests/host/play-examples.c"
cp "$TEST_DATADIR/doc/vg3obj/examples/horde.level" .
printf 'width = 1024\nheight = 1024\n[objects]\narena 0 0 foes=600\nhero 392 392\n' >small.level
sed 's/foes=600/foes=0/' small.level >empty.level
for example in balls rocks horde; do
    $CC $CFLAGS $cflags -c "$TEST_DATADIR/doc/vg3obj/examples/$example.c"
    $CC $CFLAGS $LDFLAGS $example.o $libs -o $example
    ./$example --headless --frames 30 --screenshot $example.bmp >out || fail "$example does not run"
    grep -q '^frames=30 objects=[1-9]' out || fail "$example printed: $(cat out)"

    $CC $CFLAGS $LDFLAGS $example.o play-examples.o $libs -o scripted
    ./scripted || fail "$example misbehaves"
done
