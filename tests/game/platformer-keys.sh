# Real keys in a real window work the platformer's menus, dialogue, hero and sword.
if [ -z "${UNDER_XVFB:-}" ]; then
    command -v xvfb-run >/dev/null && command -v xdotool >/dev/null ||
        { echo "SKIP: needs xvfb-run and xdotool" >&2; exit 77; }
    UNDER_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 640x480x24' sh "$0"
fi
. "$top_srcdir/tests/common.sh"

examples=$TEST_DATADIR/doc/vg3obj/examples
cflags=$(pkg-config --cflags vg3obj-host)
$CC $CFLAGS $cflags -DVG3_game_main=test_main -c "$examples/platformer.c"
$CC $CFLAGS $LDFLAGS $cflags platformer.o "$top_srcdir/tests/game/watch-platformer.c" \
    $(pkg-config --libs vg3obj-host) -o watched
ln -s "$examples/platformer-data" .

# SDL starts libdbus, which never frees its own tables.
export ASAN_OPTIONS=detect_leaks=0
SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    timeout 60 ./watched >>seen &
game=$!

# await PATTERN [KEY]: waits for a step like that, and taps the key meanwhile.
await() {
    for try in $(seq 500); do
        grep -qs "$1" seen && : >seen && return
        [ $# = 1 ] || xdotool key "$2"
        sleep 0.02
    done
    kill $game
    fail "never saw $1; the last was $(tail -1 seen)"
}

await menu=title
timeout 30 xdotool search --sync --onlyvisible --name Lighthouse windowfocus --sync
xdotool key Down Return Up Up Up Right Escape Up
await hearts=4
xdotool key Return
await level=meadow
await ' x=\(9.\|10.\) ' Right
xdotool key Up
await menu=keeper
await sword=1 space
await 'menu= ' Return
await swinging=1 x
xdotool keydown space
await ' y=1[0-3]. '
xdotool keyup space key p Up Return
wait $game || fail "Quit in the pause menu did not end the game cleanly"

grep -rqx 'hearts = 4' "$XDG_DATA_HOME" || fail "the setting was not kept"
