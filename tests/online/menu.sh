# Two windows of sunnyboy meet through the menu, with real keys. SHOTS names a folder for pictures.
if [ -z "${UNDER_XVFB:-}" ]; then
    UNDER_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 2000x600x24' sh "$0"
fi
. "$top_srcdir/tests/online/common.sh"

echo leak:libdbus-1 >leaks
export LSAN_OPTIONS="suppressions=$scratch/leaks" DBUS_SESSION_BUS_ADDRESS="unix:path=$scratch/none"
export DBUS_SYSTEM_BUS_ADDRESS="$DBUS_SESSION_BUS_ADDRESS"
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# The menu hosts on all addresses unless the keys arrive as planned.
$CC -shared -fPIC -o only-loopback.so "$top_srcdir/tests/online/only-loopback.c"
export ASAN_OPTIONS="verify_asan_link_order=0:${ASAN_OPTIONS:-}"

# open NAME X
open() {
    start "$1" XDG_DATA_HOME="$scratch/$1" LD_PRELOAD="$scratch/only-loopback.so" \
        sunnyboy --record "$1.play"
    timeout 30 xdotool search --sync --onlyvisible --pid "$(cat "$1.pid")" >"$1.window"
    xdotool windowsize "$(cat "$1.window")" 960 540 windowmove "$(cat "$1.window")" "$2" 0
}

# press NAME KEY...: a menu ignores "choose" at first, and shows its next page in the next frame.
press() {
    xdotool windowfocus --sync "$(cat "$1.window")" sleep 1
    shift
    xdotool key --delay 200 "$@"
}

# fill NAME TEXT: replaces the selected field.
fill() {
    press "$1" Return
    xdotool key --repeat 6 BackSpace type "$2"
}

shoot() {
    [ -z "${SHOTS:-}" ] || { sleep 0.5 && import -window root "$SHOTS/$1.png"; }
}

open host 0
open guest 1000
press host Down Down Return Return Up Up
press guest Down Down Return
shoot 1-menus
fill host 127.0.0.1:0
press host Return Down Down Return
port_of host
press guest Down Return
fill guest "127.0.0.1:$port"
shoot 2-typing
press guest Return Down
fill guest wasp
press guest Return Down Return
await 'the code is wrong' guest
shoot 3-refused
press guest Up
fill guest "$(sed -n 's/^code=//p' host.out)"
press guest Return Down Return
await 'You are player 2' guest
shoot 4-joined

press guest Return
xdotool sleep 1 keydown Right keydown space sleep 1 keyup Right keyup space
shoot 5-playing
press guest p
shoot 6-paused
press guest p
signal STOP guest
sleep 1
shoot 7-waiting
signal CONT guest
press host p Down Down Return Down Return
sleep 1
shoot 8-ended

# Both are back in the menu, and meet again.
press host Return
await ' on port ' host 2
press guest Up Up Return
xdotool key --repeat 20 BackSpace type "127.0.0.1:$(sed -n 's/.* on port //p' host.err | tail -n 1)"
press guest Return Down Return
xdotool key --repeat 8 BackSpace type "$(sed -n 's/^code=//p' host.out | tail -n 1)"
press guest Return Down Return
await 'You are player 2' guest 2
signal TERM guest
await 'Player 2 has left' host
signal TERM host
ends 0 host guest
for each in host guest; do sunnyboy --headless --replay $each.play; done
