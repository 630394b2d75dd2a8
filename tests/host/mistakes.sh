# Mistakes in plug-ins and levels are named, by `check` and by `run`.
. "$top_srcdir/tests/session/common.sh"

cat >ball.c <<'END'
#include <vgagames3.h>

static void on_event(void *game, const struct vg3_event *event, void *context)
{
}

static const struct vg3_property properties[] = {
    {.name = "size"}, {.name = "serial", .kind = VGAG3_PROPERTY_TEXT}, {0}};
static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "ball", .width = 8, .height = 8, .properties = properties},
    {.oid = "box", .width = 8, .height = 8}};
static const struct vg3_ofunc_objobjfunc pairs[] = {{"ball", PAIRED, .response = VGAG3_STOP}};
static const struct vg3_subscription subscriptions[] = {{WATCHED, "ball", .f_event = on_event}};
VGAG3_PLUGIN(ball, VGAG3_TYPES(types), VGAG3_PAIRS(pairs), VGAG3_SUBSCRIPTIONS(subscriptions))
END
build() {
    $CC $CFLAGS $LDFLAGS -shared -fPIC -DPAIRED="\"$1\"" -DWATCHED="\"$2\"" ball.c -o new.so \
        $(pkg-config --cflags --libs vg3obj)
    mv new.so ball.so
}
quiet() {
    "$@" >out 2>err && [ ! -s err ] || fail "$*: $(cat err)"
}
check="vg3obj check --plugin ball.so"
run="vg3obj run --headless --frames 1 --plugin ball.so"
printf '[objects]\nball 0 0\n' >a.level

build wlal door
said="registers: 'wlal' (did you mean 'wall'?), 'door'$"
refused 1 "$said" $check a.level
refused 0 "$said" $run a.level
build wall moon
quiet $check a.level
quiet $run a.level
mkdir few
cp "$TEST_LIBDIR/vg3obj/wall.so" "$TEST_LIBDIR/vg3obj/moon.so" "$TEST_LIBDIR/vg3obj/shot-wall.so" few
quiet env VG3OBJ_PLUGINS=few $check a.level

vg3obj run --plugin ball.so a.level --record started >out 2>log &
game_pid=$!
touch started && await VG3PLAY started
build wall Moon
await "'Moon' (did you mean 'moon'?)" log
quit_game
build wall moon

# A reload that is refused leaves the installed wall that it would have taken over.
cat >counter.c <<'END'
#include <vgagames3.h>

VGAG3_STRUCT(counter, (KIND, count));

static int init(void *game, struct vg3_ofunc_object *self, const struct vg3_spawn *spawn)
{
    ((struct counter *)self->ostruct)->count = -1;
    return 0;
}

static const struct vg3_ofunc_objfunc types[] = {
    {"counter", VGAG3_STATE(struct counter), .f_init = init}, {OTHER}};
VGAG3_PLUGIN(counter, VGAG3_TYPES(types))
END
build_counter() {
    $CC $CFLAGS $LDFLAGS -shared -fPIC -DKIND="$1" -DOTHER="\"$2\"" counter.c -o new.so \
        $(pkg-config --cflags --libs vg3obj)
    mv new.so counter.so
}
build_counter int32_t other
printf '[objects]\ncounter 0 0\nwall 9 9 color=#000007\n' >b.level
: >started
vg3obj run --plugin counter.so b.level --record started --save b.save >out 2>log &
game_pid=$!
await VG3PLAY started
build_counter uint8_t wall
await '"count".*old code runs on' log
quit_game
vg3obj show b.save | grep -qx '  state.color = 4278190087' || fail "the wall is lost"

# patched OFFSET BYTES PATTERN
patched() {
    cp ball.so other.so
    printf "$2" | dd of=other.so bs=1 seek="$1" conv=notrunc 2>err
    refused 1 "other.so: the plug-in is built for $3" vg3obj check --plugin other.so a.level
}
other() {
    [ "$(od -An -tu1 -j"$1" -N1 ball.so)" -eq 1 ] && echo '\002' || echo '\001'
}
patched 18 '\113\000' 'another processor;'
patched 4 "$(other 4)" 'another processor, a ..-bit one'
patched 5 "$(other 5)" 'another processor, with another byte order'

for number in 1000000000000001 -2e15 1.5e400 "9$(printf '%0400d' 0).5"; do
    for text in "[objects]\nball 0 0 size=$number" "[objects]\nbox 0 0 size=$number" \
        "size = $number\n[objects]" "[legend]\nb = box size=$number\n[map]\nb"; do
        printf "$text\n" >a.level
        refused 1 "a.level:[12]: 'size' is .* 10^15" $check a.level
    done
    printf "title = $number\n[objects]\nball 0 0 serial=$number\nbox 0 0 size=\"$number\"\n" >a.level
    quiet $run a.level
done
printf '[objects]\nball 0 0 size=-1000000000000000\nball 0 0 size=0e999\n' >a.level
quiet $check a.level

# A name that only Windows would find.
mkdir Rooms && cp a.level Rooms/Cave.level
refused 1 'there is .*Rooms/Cave.level; letter case counts$' $check rooms/cave.level

# map CLASS NAME KIND
map() {
    cat >a.tmx <<END
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
<object id="1" type="$1" x="0" y="0" width="8" height="8"><properties>
<property name="$2" type="$3" value="2000000000000000"/></properties></object></objectgroup></map>
END
}
map box size string
$check a.tmx 2>err || { grep -q 'cannot read Tiled' err && exit 0 || fail "$(cat err)"; }
for kind in int float; do
    for class in ball box ''; do
        map "$class" size $kind
        refused 1 "a.tmx:3: 'size' is 2000000000000000" $run a.tmx
    done
    map ball serial $kind
    quiet $run a.tmx
done
