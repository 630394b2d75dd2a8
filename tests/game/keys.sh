# Real key presses in a real window move sunnyboy and fire a shot, and the best score is kept.
if [ -z "${UNDER_XVFB:-}" ]; then
    command -v xvfb-run >/dev/null && command -v xdotool >/dev/null ||
        { echo "SKIP: needs xvfb-run and xdotool" >&2; exit 77; }
    UNDER_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 640x480x24' sh "$0"
fi
. "$top_srcdir/tests/common.sh"

$CC $CFLAGS $LDFLAGS -shared -fPIC -o spy.so "$top_srcdir/tests/game/spy.c" \
    $(pkg-config --cflags --libs vg3obj-host)
cat >room.level <<END
[objects]
sunnyboy 100 100
star 150 97
wall 290 0 10 200
spy 0 0
END

# SDL starts libdbus, which never frees its own tables. It gets no bus to talk to.
echo leak:libdbus-1 >leaks
export LSAN_OPTIONS="suppressions=$scratch/leaks" DBUS_SESSION_BUS_ADDRESS="unix:path=$scratch/none"
export DBUS_SYSTEM_BUS_ADDRESS="$DBUS_SESSION_BUS_ADDRESS"

SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    timeout 60 sunnyboy --plugin ./spy.so --level room.level >seen &
game=$!

await() {
    for try in $(seq 300); do
        grep -q "$1" seen && return
        sleep 0.1
    done
    fail "never saw $1; the last was $(tail -1 seen)"
}

await x=100
timeout 30 xdotool search --sync --onlyvisible --name Sunnyboy windowfocus --sync
[ "$(sort -u seen)" = "x=100 y=100 shots=0" ] || fail "something happened before any key"

xdotool keydown Right
await 'x=2[0-9][0-9] y=100 shots=0'
xdotool keyup Right key space
await shots=1
xdotool key Escape
wait $game || fail "Escape did not end the game cleanly"

grep -rqx 100 "$XDG_DATA_HOME" || fail "the star's 100 points were not kept as the best score"
