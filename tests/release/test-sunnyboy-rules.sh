# The release's recordings of sunnyboy replay, and its saves play on as they did. A recording holds
# only input, so this needs the release's rules and levels. Before those change in game/ or objects/,
# freeze a copy of them for this test.
. "$top_srcdir/tests/release/common.sh"

build_plugin watch
cd "$TEST_DATADIR/vg3obj"
game="sunnyboy --headless --plugin $scratch/watch.so"

# Walls never change, and the test of saves has them.
without_walls() {
    "$@" >"$scratch/log" && grep -v '^#[0-9]* wall ' "$scratch/log"
}

for name in title 2-bricks 4-mill 7-eclipse; do
    expect "sunnyboy-$name-play" without_walls $game --replay "$files/sunnyboy-$name.play"
done
for name in campaign 2-bricks 4-mill 7-eclipse; do
    expect "sunnyboy-$name-later" without_walls $game --load "$files/sunnyboy-$name.save" --frames 101
done
