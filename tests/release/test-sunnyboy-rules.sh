# The release's recordings of sunnyboy replay, and its saves play on as they did. A recording holds
# only input, so this builds the release's rules, screens and levels, on today's installed types.
. "$top_srcdir/tests/release/common.sh"

build_plugin watch
tar xzf "$files/sunnyboy.tar.gz"
cd game
# It links only its own two plug-ins, and loads the others.
sed -i '/const plugins\[\] = {/,/NULL};/c\
static vg3_pluginfunc *const plugins[] = {vg3_plugin_director, vg3_plugin_screens, NULL};' config.c
build released vg3obj-host -O0 -w ./*.c
game="./released --headless --plugin $scratch/watch.so"
for type in "$TEST_LIBDIR"/vg3obj/*.so; do
    game="$game --plugin $(basename "$type" .so)"
done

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
