# The players' build, in a real window: gamepads, keys and the mouse work the menus and both
# players, and a new binding and a save outlast the program.
if [ -z "${UNDER_XVFB:-}" ]; then
    command -v xvfb-run >/dev/null && command -v xdotool >/dev/null ||
        { echo "SKIP: needs xvfb-run and xdotool" >&2; exit 77; }
    UNDER_XVFB=1 exec xvfb-run -a -s '-screen 0 640x480x24 -noreset' sh "$0"
fi
. "$top_srcdir/tests/common.sh"

# SDL starts libdbus, which never frees its own tables.
export ASAN_OPTIONS=detect_leaks=0 VG3OBJ_DATA="$TEST_DATADIR/vg3obj"
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
watched=$top_builddir/tests/game/watched

XDG_DATA_HOME=$scratch/pads PADS=1 SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1 timeout 60 "$watched" >padded &
pads=$!

# await PATTERN [COMMAND...]: waits for a frame like that, and has xdotool repeat the command.
await() {
    pattern=$1
    shift
    : >seen
    for try in $(seq 1000); do
        grep -qs "$pattern" seen && return
        [ $# = 0 ] || xdotool "$@"
        sleep 0.02
    done
    kill $game
    fail "never saw $pattern; the last was $(tail -1 seen)"
}

start() {
    SDL_VIDEODRIVER=x11 timeout 60 "$watched" >>seen &
    game=$!
    await "menu=title row=$1"
    window=$(timeout 30 xdotool search --sync --onlyvisible --name Sunnyboy)
    xdotool windowfocus --sync "$window"
}

# point Y: at that height of the view, and in its middle.
point() {
    eval "$(xdotool getwindowgeometry --shell "$window")"
    xdotool mousemove --window "$window" $((WIDTH / 2)) $(($1 * HEIGHT / 270))
}

start 'One player'
point 147
await 'row=Two players'
await 'level=levels/1-.* 1=51,131 2=51,149' click 1
xdotool keydown k keydown Up
await ' 1=51,\(1[01].\|..\) 2=51,\(1[6-9].\|2..\) '
xdotool keyup k keyup Up key Escape
await 'menu=pause row=Resume'
for keys in 'Down Return:options' 'Up Up Return:controls ' 'Down Return:controls 2'; do
    xdotool key ${keys%:*}
    await "menu=${keys#*:}"
done
xdotool key Return
await 'menu=controls 2'
xdotool key h Escape Escape Escape Down
await 'menu=pause row=Save and leave'
xdotool key Return
await 'menu=title row=Continue together'
kill $game
wait $game || fail "the game did not end cleanly"

start 'Continue together (level 1)'
await 'level=levels/1-.* 2=51,\(1[6-9].\|2..\) ' key Return
await ' 2=[1-4].,' key h
xdotool key Escape
await 'menu=pause'
xdotool key Up Return
wait $game || fail "Quit in the pause menu did not end the game cleanly"

wait $pads || fail "the gamepads came no further than $(tail -1 padded)"
