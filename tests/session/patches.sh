# Saves and recordings after the game has been rebuilt, edited or moved.
. "$top_srcdir/tests/session/common.sh"

kept=$top_srcdir/tests/session
block replay.md slots.c >slots.c
$CC -Wall -Werror -fsyntax-only $(pkg-config --cflags vg3obj-host) slots.c

mkdir game other
cd game
cp "$kept/patched.level" a.level
build_patched
game="vg3obj run --headless --plugin patched.so"
has() {
    grep -q -- "$1" "$2" || fail "no '$1' in: $(cat "$2")"
}

$game --frames 200 --record whole.play a.level >whole 2>err
[ "$(grep timer whole | xargs)" = "timer at 191" ] || fail "timers: $(cat whole)"
$game --frames 95 --save ../outside.save a.level >saved 2>err
$game --load ../outside.save --frames 0 --save inside.save >out 2>err
$game --load inside.save --frames 9 --record jump.play >jumped 2>err

# In a recording of version 1, a timer outlives its level. So it does in a recording of that.
printf '[objects]\nclock 0 0 8 8\n' >clock.level
$game --replay "$kept/format-1-timers.play" --record again.play clock.level >out 2>err
[ "$(grep timer out | xargs)" = "timer at 100 timer at 191" ] || fail "version 1: $(cat out)"
[ "$(grep -c 'without checking' err)" = 1 ] || fail "no word of the hashes: $(cat err)"
$game --replay again.play | cmp - out || fail "a recording of a version 1 replay differs"

# A replay that departs says where: at once for one field, and by a later snapshot for more.
departs() {
    ! STRAY=$1 $game --replay whole.play --frames "$2" >out 2>err || fail "STRAY=$1 replays"
    has "$3" err
}
departs 1 999 'at frame 70: walker 1: state\.steps'
departs 2 75 'at frame 70: '
printf '[objects]\nwalker 0 0 8 8\nwalker 9 0 8 8\nwalker 18 0 8 8\n' >three.level
$game --frames 200 --record three.play three.level >out
refused 1 'at frame 70: by frame 120, .*walker.*state\.steps' env STRAY=3 $game --replay three.play

cp whole.play copy.play
! SDL_VIDEODRIVER=none vg3obj run --plugin patched.so --record whole.play a.level 2>err || fail "a window"
! STRAY=1 $game --replay jump.play --record whole.play --load missing.save 2>err || fail "a save"
! $game --replay three.play --record whole.play clock.level 2>err || fail "another level"
cmp whole.play copy.play || fail "a start that failed has changed a recording"

# After a restart, a load and an edit of the level, respawns have their properties.
sed 's/^\[objects\]/&\nlever 70 0 8 8 value=1\nwall 80 0 8 8/' a.level >edited.level
reload_wider $game --load inside.save edited.level
has 'lever of 8 bytes at 30: value 7, opens wall' err
has 'lever of 8 bytes at 40: value 9, opens nothing' err

build_patched -DADDED
$game --replay jump.play 2>err | cmp - jumped || fail "the jump of an older build: $(cat err)"

build_patched -DGONE
grep -v ghost a.level >new.level
for level in new.level a.level; do
    $game --load inside.save --frames 0 "$level" >out 2>err || fail "$level: $(cat err)"
    has 'objects=6 ' out
    [ "$(grep -c 'no longer has the types "ghost" (1)' err)" = 1 ] || fail "$level: $(cat err)"
done
refused 1 'add --plugin patched.so' vg3obj run --headless --load inside.save new.level
build_patched
printf 'grid_types = ghost, wall\n[legend]\ng = ghost\nw = wall\n[map]\nwgg\ngww\n' >grid.level
$game --frames 1 --save grid.save grid.level >out
build_patched -DGONE
printf '[objects]\n' >grid.level
$game --load grid.save --frames 0 --save grid.save grid.level >out 2>err || fail "$(cat err)"
has 'no longer has the types "ghost" (3)' err
[ "$(vg3obj show grid.save | grep -c 'grid.cells')" = 3 ] || fail "$(vg3obj show grid.save)"
build_patched

# The level follows the game. `other` has another file of the same name.
printf 'width = 9\n[objects]\nlever 0 0 8 8 value=666\n' >../other/a.level
# opens FOLDER PLUG-IN SAVE
opens() {
    (cd "$scratch/$1" && vg3obj run --headless --frames 0 --plugin "$2" --load "$3") >"$scratch/out" 2>"$scratch/err" ||
        fail "$*: $(cat "$scratch/err")"
    has 'value 7' "$scratch/err"
    [ "$(cut -d ' ' -f 2- "$scratch/out")" = "$last" ] || fail "$*: $(cat "$scratch/out")"
}
last=$(cut -d ' ' -f 2- saved)
cd "$scratch"
opens other ../game/patched.so ../outside.save
cp game/inside.save other
opens other ../game/patched.so inside.save
mv game moved
opens moved patched.so ../outside.save
opens other ../moved/patched.so ../outside.save
opens other ../moved/patched.so ../moved/inside.save
! grep -q taking err || fail "a needless warning: $(cat err)"
echo 'wall 90 0 8 8' >>moved/a.level
opens other ../moved/patched.so ../moved/inside.save
has 'taking .*moved/a.level .*changed' err
cp moved/patched.so .
cd other
refused 1 'name the level' vg3obj run --headless --frames 0 --plugin ../patched.so --load ../outside.save

# Padding never counts, whatever the compiler puts there.
printf '[objects]\npadded 0 0 8 8\n' >padded.level
for compiler in "$CC" $(command -v clang || true); do
    for level in -O0 -O2; do
        (CC=$compiler CFLAGS= LDFLAGS= && build_patched $level)
        $game --frames 70 --record padded.play padded.level >first
        for _ in $(seq 20); do
            $game --replay padded.play | cmp - first || fail "$compiler $level"
        done
    done
done
