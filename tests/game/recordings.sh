# Recorded games replay to the same hash in every frame. `make game-recordings` makes them anew.
. "$top_srcdir/tests/common.sh"
recordings=$top_srcdir/tests/game/recordings
cd "$TEST_DATADIR/vg3obj"

for recording in "$recordings"/*.play; do
    sunnyboy --headless --replay "$recording" || fail "$recording departs"
done

# The same input in another level must be noticed.
if sunnyboy --headless --replay "$recordings/4-mill.play" --level levels/1-dusk.level; then
    fail "a replay in the wrong level passed"
fi

# One from before the rules changed says so, and one of today's does not.
sunnyboy --headless --replay "$top_srcdir/tests/release/files/sunnyboy-4-mill.play" 2>&1 |
    grep -q 'made with other rules' || fail "a recording with other rules was not told"
! sunnyboy --headless --replay "$recordings/4-mill.play" 2>&1 | grep 'other rules' || fail "a false warning"
