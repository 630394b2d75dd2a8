# The manual's way from a plug-in to a program, shared and static.
. "$top_srcdir/tests/session/common.sh"

for file in main.c seeker.c seeker.level; do
    block tutorial.md $file >$file
done
$CC $CFLAGS $LDFLAGS main.c seeker.c -o seekers $(pkg-config --cflags --libs vg3obj-host)
(cd / && "$scratch/seekers" --headless --frames 300) >shared.out
grep -q '^frames=300 objects=[1-9]' shared.out || fail "the program gave: $(cat shared.out)"

# What was played with the plug-in's file replays in the program, whatever the plug-in's name.
sed -i 's/VGAG3_PLUGIN(seeker/VGAG3_PLUGIN(hunt/; s/vg3_plugin_seeker/vg3_plugin_hunt/' seeker.c main.c
sed '/^VGAG3_PLUGIN/q' main.c >walls.c
for name in seeker walls; do
    $CC $CFLAGS $LDFLAGS -shared -fPIC $name.c -o $name.so $(pkg-config --cflags --libs vg3obj-host)
done
$CC $CFLAGS $LDFLAGS main.c seeker.c -o seekers $(pkg-config --cflags --libs vg3obj-host)
vg3obj run --headless --frames 60 --plugin seeker.so --plugin walls.so --record a.play \
    seeker.level >run.out
./seekers --headless --replay a.play | cmp - run.out || fail "the program replays it differently"

if [ -f "$TEST_LIBDIR/libvg3obj-host.a" ]; then
    block shipping.md static | sed 's/^cc /$CC $CFLAGS $LDFLAGS /; s/walk\.c/main.c seeker.c/' >link.sh
    . ./link.sh
    ! readelf -d walk | grep 'NEEDED.*libvg3obj' || fail "it is not linked statically"
    ./walk --headless --frames 300 | cmp - shared.out || fail "the static program differs"
    ./walk --headless --frames 1 --plugin "$TEST_LIBDIR/vg3obj/sky.so"
fi
