# Each scene of the frame benchmark runs at a tiny size, under the host and on plain SDL.
. "$top_srcdir/tests/common.sh"

command -v xvfb-run >/dev/null || skip "needs xvfb-run"
SDL_VIDEODRIVER=x11 xvfb-run -a -s '-noreset -screen 0 1280x720x24' \
    "$top_builddir/bench/frame" --quick >frame.txt 2>&1 ||
    fail "a scene failed: $(cat frame.txt)"
for row in 50,000 text shapes particles; do
    grep -q "^| $row[^-]*\$" frame.txt || fail "figures are missing for $row: $(cat frame.txt)"
done
