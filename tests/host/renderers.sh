# OpenGL and OpenGL ES show the same pixels as the software renderer.
if [ -z "${UNDER_XVFB:-}" ]; then
    command -v xvfb-run >/dev/null || { echo "SKIP: needs xvfb-run" >&2; exit 77; }
    UNDER_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 640x480x24' sh "$0"
fi
. "$top_srcdir/tests/common.sh"

$CC $CFLAGS $LDFLAGS "$top_srcdir/tests/host/renderers.c" \
    $(pkg-config --cflags --libs vg3obj-host) -o game
./game --headless --frames 2 --screenshot software.bmp >out

# Mesa keeps memory until the process ends.
export SDL_VIDEODRIVER=x11 ASAN_OPTIONS=detect_leaks=0
for driver in opengl opengles2; do
    SDL_RENDER_DRIVER=$driver ./game --frames 2 --screenshot $driver.bmp
    cmp software.bmp $driver.bmp || fail "$driver draws other pixels"
done
