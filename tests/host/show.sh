# `vg3obj show` prints a save without its plug-ins.
. "$top_srcdir/tests/session/common.sh"

shows() {
    for line; do
        grep -qxF -- "$line" shown || fail "no line '$line' in: $(cat shown)"
    done
}

vg3obj new ball >out
make -s -C ball
printf '[objects]\nball 10 20 angle=0\nwall 90 0 8 8 color=#010203\n' >a.level
vg3obj run --headless --frames 5 --seed 77 --plugin ball/ball.so --save a.save --record a.play \
    a.level >out
rm -r ball a.level
VG3OBJ_PLUGINS=nowhere vg3obj show a.save >shown
shows 'seed 77' 'ball 1' '  x = 20' '  state.motion.vx = 2000' 'wall 2' '  state.color = 4278256131'

vg3obj show "$top_srcdir/tests/release/files/sunnyboy-4-mill.save" >shown
grep -q '^sunnyboy [0-9]*$' shown && grep -q '^  state = bytes ' shown || fail "version 1: $(cat shown)"

level=$(printf 'a\033b.level')
echo '[objects]' >"$level"
vg3obj run --headless --frames 0 --save b.save "$level" >out
vg3obj show b.save >shown
grep -qF 'a\x1bb.level' shown || fail "a control character was not spelt out"

head -c 100 a.save >cut.save
refused 1 'cut.save: ' vg3obj show cut.save
refused 1 'a.play: ' vg3obj show a.play
refused 1 'none.save: .*No such file' vg3obj show none.save
refused 1 'cannot write' sh -c 'vg3obj show a.save >/dev/full'
refused 2 Usage vg3obj show
vg3obj --help | grep -q 'vg3obj show FILE' && vg3obj show --help | grep -q Usage || fail "no help"
