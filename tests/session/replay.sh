# Recordings and saves, through the installed command.
. "$top_srcdir/tests/session/common.sh"

cp "$built/hive.so" "$built/pilot.so" "$top_srcdir/tests/session/hive.level" .
game="vg3obj run --headless --plugin hive.so --plugin pilot.so"
# The last line without the number of frames.
outcome() {
    "$@" >out || fail "$*: exit status $?"
    tail -n 1 out | sed -n 's/^frames=[0-9]* \(objects=[0-9]* hash=[0-9a-f]*\)$/\1/p' | grep .
}
same() {
    [ -n "$2" ] && [ "$2" = "$3" ] || fail "$1: '$2', then '$3'"
}

whole=$(outcome $game --seed 7 --frames 600 hive.level)
half=$(outcome $game --seed 7 --frames 300 --save half.save hive.level)
[ "$half" != "$whole" ] || fail "the world stands still"
same "300 and 300 frames" "$whole" \
    "$(outcome $game --load half.save --frames 300 --record rest.play hive.level)"
same "a recording that starts from a save" "$whole" "$(outcome $game --replay rest.play hive.level)"

played=$(outcome env PILOT_SCRIPT=1 $game --seed 7 --frames 600 --record game.play hive.level)
[ "$played" != "$whole" ] || fail "input changes nothing"
same "a replay" "$played" "$(outcome $game --replay game.play hive.level)"

refused 1 'game.play: .* at frame 123:' env PILOT_STRAY=123 $game --replay game.play hive.level
refused 1 'game.play: .* at frame 600:' env PILOT_STRAY=600 $game --replay game.play hive.level
sed 's/bee 70/bee 80/' hive.level >other.level
refused 1 'at frame 0: .*hive.level' $game --replay game.play other.level
refused 1 'game.play: .*--plugin pilot.so' \
    vg3obj run --headless --plugin hive.so --replay game.play hive.level

before=$(outcome env PILOT_SCRIPT=1 $game --frames 50 hive.level)
! PILOT_SCRIPT=1 PILOT_CRASH=50 $game --frames 99 --record crash.play hive.level || fail "no crash"
same "the recording of a crash" "$before" "$(outcome $game --replay crash.play hive.level 2>err)"
grep -q 'breaks off after frame 50' err || fail "no word of the missing end"

cp game.play copy.play
refused 1 'also the file of --replay' $game --replay game.play --record ./game.play hive.level
refused 1 'also the level' $game --frames 1 --save hive.level hive.level
refused 1 'also a plug-in' $game --frames 1 --save hive.so hive.level
refused 1 'no/such.save: cannot write' $game --save no/such.save hive.level
refused 1 'missing.level' $game --record game.play missing.level
refused 1 '/dev/full: .*No space' $game --frames 1 --record /dev/full hive.level
cmp game.play copy.play || fail "a refused run changed a recording"

# One file of each format version. Add new ones; never make these again.
kept=$top_srcdir/tests/session
$game --replay "$kept/format-1.play" hive.level >out
grep -q '^frames=90 ' out || fail "format-1.play: $(cat out)"
same "format-1.save" "$(outcome $game --replay "$kept/format-1.play" --frames 60 hive.level)" \
    "$(outcome $game --load "$kept/format-1.save" --frames 0 hive.level)"
