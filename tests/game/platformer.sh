# The installed platformer builds with the line at its top. A script plays it from the title to the
# ending, and the game as it was built replays that.
. "$top_srcdir/tests/common.sh"

cp -R "$TEST_DATADIR"/doc/vg3obj/examples/platformer* .
chmod -R u+w .
build=$(sed -n 's/^ \* *cc \(.*\) && .*/\1/p' platformer.c)
eval "$CC $CFLAGS $LDFLAGS $build"

cflags=$(pkg-config --cflags vg3obj-host)
$CC $CFLAGS $cflags -DVG3_game_main=test_main -c platformer.c
$CC $CFLAGS $LDFLAGS $cflags platformer.o "$top_srcdir/tests/game/play-platformer.c" \
    $(pkg-config --libs vg3obj-host) -o scripted
./scripted --headless --frames 20000 --record whole.play >played
grep -q 'played to the end' played || fail "the script did not end: $(cat played)"

rm -r "$XDG_DATA_HOME"
./platformer --headless --replay whole.play >replayed
tail -1 played | cmp - replayed || fail "the replay ends with $(cat replayed)"

# A screenshot fails if a picture is missing.
for map in platformer-data/*.tmx; do
    ./platformer --headless --frames 30 --level "$map" --screenshot shot.png >/dev/null
done
