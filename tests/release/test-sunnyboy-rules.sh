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

# Today's game goes on from what those rules saved while sunnyboy had fallen, or after game over.
printf '[objects]\nsunnyboy 100 100\nmoon 130 98\n' >fall.level
for case in '120 4' '1500 0'; do
    $game --level fall.level --frames "${case% *}" --save fall.save >before
    sunnyboy --headless --plugin "$scratch/watch.so" --plugin map_heroes --load fall.save --frames 101 >after
    grep '^variables' after | tail -1 | grep -q "lives=${case#* } " || fail "$case: $(cat after)"
    [ "$(grep -c ' sunnyboy ' after)" -eq $((${case#* } > 0)) ] || fail "$case: $(cat after)"
done
