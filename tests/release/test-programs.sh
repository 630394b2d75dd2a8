# Programs that follow the release's manual build and behave as they did. Its text levels open.
. "$top_srcdir/tests/release/common.sh"

for program in core own-instances; do
    build "$program" vg3obj "$release/programs/$program.c"
    expect "$program" "./$program"
done

build level vg3obj-host "$release/programs/level.c"
expect level ./level "$files/syntax.level"
expect level ./level "$files/syntax-utf16.level"

build rooms vg3obj-host "$release/programs/rooms.c"
cp "$files/first.level" "$files/second.level" .
expect rooms ./rooms --headless

# In a window, the game finds the best score where the release kept it.
mkdir -p "$XDG_DATA_HOME/rooms"
echo 4200 >"$XDG_DATA_HOME/rooms/best-score"
./rooms --frames 32 >log
grep -q 'best=4200$' log || fail "the best score is lost: $(cat log)"
