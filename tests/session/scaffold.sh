# A new user's first minutes: make a plug-in, test it, run it, and change it while it runs.
. "$top_srcdir/tests/session/common.sh"

for name in '' 9lives 'two words' ../up 'a;b' '$(x)' é wall Wall entry "$(printf 'a%064d' 0)"; do
    refused 1 'no valid type name' vg3obj new "$name"
done
refused 2 Usage vg3obj new
refused 2 'unknown command' vg3obj frobnicate
[ "$(ls)" = "$(printf 'err\nout')" ] || fail "a refusal left files: $(ls)"

for name in NULL function; do
    vg3obj new $name && make -s -C $name
done

mkdir 'spaces and é' && cd 'spaces and é'
vg3obj new switch
echo '/* mine */' >>switch/switch.c
refused 1 'exists already' vg3obj new switch
grep -q mine switch/switch.c || fail "a file was written over"

cd switch
CFLAGS="$CFLAGS -Werror" make check
make -s run ARGS='--headless --frames 100' >run.out
grep -q '^frames=100 ' run.out || fail "make run: $(cat run.out)"
sunnyboy --headless --frames 1 --plugin switch.so --level switch.level
refused 1 'nothing.so: .*No such file' vg3obj run --headless --plugin nothing.so switch.level
refused 1 'switch.so: .*switch' \
    vg3obj run --headless --plugin switch.so --plugin switch.so switch.level

# The same source, linked into a game.
cat >game.c <<'END'
#include <vg3obj-host.h>
vg3_pluginfunc vg3_plugin_switch;
vg3_pluginfunc vg3_plugin_wall;
int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_switch, vg3_plugin_wall, NULL};
    return VG3_game_main(&(struct vg3_config){.name = "game", .plugins = plugins}, argc, argv);
}
END
$CC $CFLAGS $LDFLAGS -o game game.c switch.c "$top_srcdir/objects/obj-wall.c" \
    $(pkg-config --cflags --libs vg3obj-host)
./game --headless --frames 100 --level switch.level | cmp - run.out ||
    fail "the linked-in type behaves differently"

# Have the first instance tell its age, which is part of its state.
sed -i -e '1i #include <stdio.h>' -e 's/int32_t, bounces/&, age/' \
    -e 's/VG3_move(game.*/&\n    printf("old %u %d\\n", self->instanceid, ++state->age); fflush(stdout);/' \
    switch.c
sed -i '$d' switch.level
make
vg3obj run --plugin switch.so --record live.play switch.level >log 2>messages &
game_pid=$!
await '^old [0-9]* 5$' log

truncate -s 3000 switch.so
await 'switch.so: .*incomplete.*old code runs on' messages
sed -i 's/"old /"new /' switch.c
make -B
await '^new ' log
awk 'NR == 1 { id = $2 } $2 != id || $3 != NR { exit 1 } /^new/ { exit 0 }' log ||
    fail "the instance did not live through the reload"

echo 'swatch 100 100' >>switch.level
await 'switch.level:[0-9]*: .*swatch.*old level runs on' messages
! grep -q '^new [0-9]* 1$' log || fail "a bad level was started"
sed -i 's/swatch/switch/' switch.level
await '^new [0-9]* 1$' log
quit_game
[ "$(grep -c 'runs on' messages)" = 2 ] || fail "not one message for each fault: $(cat messages)"

sed -i '$d' switch.level
vg3obj run --headless --plugin switch.so --replay live.play switch.level >replayed
[ "$(grep -c '^new' replayed)" = "$(wc -l <log)" ] || fail "the replay has other steps"
