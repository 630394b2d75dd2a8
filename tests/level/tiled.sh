# Tiled maps in the installed programs.
. "$top_srcdir/tests/session/common.sh"

# Text levels leave sizes to the types.
places() {
    vg3obj check --list "$1" | cut -d ' ' -f 1-3
}
bricks=$TEST_DATADIR/vg3obj/levels/2-bricks
places "$bricks.level" >text
[ "$(wc -l <text)" -gt 100 ] || fail "too few objects: $(cat text)"
places "$bricks.tmx" | cmp - text || fail "2-bricks.tmx differs from 2-bricks.level"
sunnyboy --headless --frames 60 --level "$bricks.level" | cut -d ' ' -f 1-2 >text
sunnyboy --headless --frames 60 --level "$bricks.tmx" | cut -d ' ' -f 1-2 | cmp - text ||
    fail "2-bricks.tmx plays differently"

hills=$top_srcdir/tests/level/hills
$CC $CFLAGS $LDFLAGS -shared -fPIC "$hills/types.c" $(pkg-config --cflags vg3obj-host) -o hills.so
vg3obj run --plugin hills.so --headless --frames 1 "$hills/hills.level" >text
vg3obj run --plugin hills.so --headless --frames 1 "$hills/hills.tmx" | cmp - text ||
    fail "hills.tmx gives another world"

# A map without types shows, from a folder with a blank and an accent in its name.
cp -R "$top_srcdir/tests/level/maps" 'my mäps'
chmod -R u+w 'my mäps'
sed -i 's/ type="[a-z]*">/>/; s/ type="wall"//' 'my mäps/art/tiles.tsx'
vg3obj run --headless --frames 1 --screenshot full.bmp 'my mäps/flips.tmx' >out
grep -q ' objects=0 ' out || fail "scenery has instances: $(cat out)"
sed 's/<layer /&visible="0" /' 'my mäps/flips.tmx' >'my mäps/blank.tmx'
vg3obj run --headless --frames 1 --screenshot blank.bmp 'my mäps/blank.tmx' >out
! cmp -s full.bmp blank.bmp || fail "the scenery is not drawn"

# Like Tiled, `sed -i` saves by renaming a new file over the old one. A save before the game has
# started would go unnoticed, so the first is repeated until the game answers.
vg3obj run --screenshot live.bmp 'my mäps/blank.tmx' >out 2>messages &
game_pid=$!
for _ in $(seq 100); do
    ! grep -q 'blank.tmx' messages || break
    sed -i '' 'my mäps/art/tiles.tsx'
    sleep 0.4
done
sed -i 's/tiles.tsx/gone.tsx/' 'my mäps/blank.tmx'
await 'blank.tmx:3: .*gone.tsx.*old level runs on' messages
: >messages
mv 'my mäps/flips.tmx' 'my mäps/blank.tmx'
await 'reloaded.*blank.tmx' messages
sleep 0.2
quit_game
cmp live.bmp full.bmp || fail "the saved map is not shown"
