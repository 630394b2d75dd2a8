# The host's keys work on other keyboard layouts, and keys have that layout's names.
if [ -z "${UNDER_XVFB:-}" ]; then
    for tool in xvfb-run xdotool setxkbmap; do
        command -v $tool >/dev/null || { echo "SKIP: needs $tool" >&2; exit 77; }
    done
    UNDER_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 160x160x24' sh "$0"
fi
. "$top_srcdir/tests/common.sh"

$CC $CFLAGS $LDFLAGS "$top_srcdir/tests/host/layouts.c" \
    $(pkg-config --cflags --libs vg3obj-host) -o game
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=audio ASAN_OPTIONS=detect_leaks=0

step() { tail -n 1 frames | cut -d ' ' -f 1; }
level() { tail -c 2 audio | od -An -td2 | tr -d ' '; }
is_paused() { [ "$(tail -n 12 frames | uniq -c | awk '{ print $1; exit }')" = 12 ]; }
is_running() { [ "$(tail -n 6 frames | uniq | wc -l)" -ge 3 ]; }
is_at_step() { [ "$(step)" = "$1" ]; }
has_level() { [ -s audio ] && [ "$(level)" "$1" "$2" ]; }

await() {
    for try in $(seq 400); do
        "$@" && return
        sleep 0.025
    done
    kill $game
    fail "$layout: gave up waiting for: $*"
}

# The keys are X11's codes: those to pause, step, mute, and lower and raise the volume.
try_layout() {
    layout=$1 names=$2
    setxkbmap $layout
    rm -rf audio "$HOME"
    : >frames
    ./game --frames 3000 >frames 2>errors &
    game=$!
    await is_running
    await has_level -gt 1000
    xdotool mousemove 80 80 search --onlyvisible --name '^layouts$' windowfocus --sync
    loud=$(($(level) * 96 / 100)) # the hum is not quite level
    xdotool key $5
    await has_level -eq 0
    xdotool key $5
    await has_level -gt $loud
    xdotool key $6
    await has_level -lt $loud
    xdotool key $7
    await has_level -gt $loud
    xdotool key $3
    await is_paused
    paused_at=$(step)
    xdotool key $4
    await is_at_step $((paused_at + 1))
    xdotool key $3
    await is_running
    kill $game
    wait $game
    shown=$(tail -n 1 frames | cut -d ' ' -f 2-)
    [ "$shown" = "$names" ] || fail "$layout: the keys are called $shown"
}

try_layout ru "W A 2 ' Space" 33 60 58 20 21
try_layout gr "W A 2 ' Space" 33 60 58 20 21
# By their places on a US keyboard, and then by their labels.
try_layout fr "Z Q 2 Ù Space" 33 60 58 20 21
try_layout fr "Z Q 2 Ù Space" 33 59 47 15 21
try_layout de "W A 2 Ä Space" 33 60 58 61 35
