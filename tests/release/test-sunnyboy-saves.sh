# The release's saves of sunnyboy open in today's game, whatever has become of its rules.
. "$top_srcdir/tests/release/common.sh"

build_plugin watch
cd "$TEST_DATADIR/vg3obj"

# The world as it is loaded, and then where its shots and sliders are a step later. That shows that
# their states came along, without knowing the states' layout.
load() {
    WATCH_EVERY=1 sunnyboy --headless --plugin "$scratch/watch.so" --load "$1" --frames 2 \
        >"$scratch/log" || return
    awk '/^level / { dumps++ } dumps == 1 { print; known[$1] }
        dumps == 2 && $1 in known && $2 ~ /^(shot|slider)$/' "$scratch/log"
}

for name in campaign 2-bricks 4-mill 7-eclipse; do
    expect "sunnyboy-$name-save" load "$files/sunnyboy-$name.save"
    sunnyboy --headless --load "$files/sunnyboy-$name.save" --frames 300 \
        --screenshot "$scratch/last.bmp" || fail "$name does not play on"
done
