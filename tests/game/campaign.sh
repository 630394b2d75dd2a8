# A script plays from the title through every level to the victory screen, without a window.
. "$top_srcdir/tests/common.sh"

export VG3OBJ_DATA="$TEST_DATADIR/vg3obj"
"$top_builddir/tests/game/pilot" --headless --frames 60000 >log
cat log

for level in "$TEST_DATADIR"/vg3obj/levels/[0-9]*.level; do
    title=$(sed -n 's/^title = //p' "$level")
    grep -q "^cleared $title:" log || fail "$title was not cleared"
done
grep -q '^victory' log || fail "no victory"
[ "$(sed -n 's/^cleared Blizzard:.*shots=//p' log)" -ge 2000 ] || fail "too little snow"

# Two play together, with no state outside the world. All of the way is only for a longer run.
if [ "${VG3_TEST_SCALE:-1}" -gt 1 ]; then frames=60000 end=victory; else frames=2000 end="cleared Brick"; fi
"$top_builddir/tests/game/pilot" --two --check-rollback --headless --frames $frames >log
grep "^$end" log || fail "two did not get to $end"
