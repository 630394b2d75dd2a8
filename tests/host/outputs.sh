# No output destroys an input or another output, by whatever name.
. "$top_srcdir/tests/session/common.sh"

mkdir game && cd game
cat >main.c <<'END'
#include <vg3obj-host.h>

static void run(void *game, struct vg3_ofunc_object *self)
{
    VG3_game_goto(game, "later");
}

static void draw(void *game, struct vg3_ofunc_object *self)
{
    VG3_draw_sprite(game, VG3_rect_of(self), &(struct vg3_sprite){.picture = "backdrop"});
}

static const struct vg3_ofunc_objfunc types[] = {
    {.oid = "door", .width = 8, .height = 8, .f_run = run, .f_draw = draw}};
VGAG3_PLUGIN(door, VGAG3_TYPES(types))

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_door, NULL};
    return VG3_game_main(&(struct vg3_config){.plugins = plugins, .width = 64}, argc, argv);
}
END
$CC $CFLAGS $LDFLAGS main.c -o program $(pkg-config --cflags --libs vg3obj-host)
cp "$built/hive.so" "$top_srcdir/game/levels/tiles.tsx" .
cp "$(find "$top_builddir/game" -name '*.wav' | head -n 1)" sound.wav
cp "$(find "$top_builddir/game" -name '*.bmp' | head -n 1)" sprite.bmp
printf '[objects]\ndoor 0 0\n' | tee first.level >later.level
printf '[objects]\n' >empty.level
./program --headless --frames 0 --level empty.level --screenshot backdrop.bmp >../out
cd ..
game="game/program --headless --frames 3 --plugin game/hive.so --level game/first.level"
$game --save game/old.save --record game/old.play >out
cp -R game copy

for output in save:save record:play screenshot:bmp; do
    option=--${output%:*} ending=${output#*:}
    for file in first.level later.level tiles.tsx sound.wav sprite.bmp backdrop.bmp hive.so program \
        main.c old.save old.play; do
        [ $file != old.$ending ] || continue
        ln -sf game/$file soft.$ending
        ln -f game/$file hard.$ending
        for name in game/$file "$scratch/copy/..//game/$file" soft.$ending hard.$ending; do
            refused 1 "$name: " $game $option "$name"
        done
    done
done
refused 1 'also the file of --replay' $game --replay game/old.play --record game/./old.play
refused 1 'also the file of --load' $game --load game/old.save --screenshot game/./old.save
diff -r game copy || fail "an input has changed"

# Files that do not exist yet.
mkdir folder
ln -s folder linked
ln -s z folder/near
ln -s "$scratch/linked/near" far
for name in ./folder/z linked/z game/../folder/z folder/near far; do
    refused 1 'also the file of --save' $game --record folder/z --save $name
    refused 1 'also the file of --save' $game --save folder/z --screenshot $name
    refused 1 'also the file of --record' $game --screenshot folder/z --record $name
done
[ ! -e folder/z ] || fail "a refused run made a file"
ln -s circle circle
refused 1 'circle: cannot write' $game --save circle

# What may be replaced.
$game --save far --record /dev/null --screenshot /dev/null >out
[ -L far ] && [ -L folder/near ] && [ -s folder/z ] || fail "a link was not followed"
$game --load far --save folder/z >out
vg3obj show far | grep -qx '  step = 6' || fail "the save has not gone on"
for ending in save play bmp; do
    echo damaged >bad.$ending
    : >empty-$ending
done
for name in bad. empty- empty-; do
    $game --save ${name}save --record ${name}play --screenshot ${name}bmp >out
    vg3obj show ${name}save >out || fail "${name}save was not written"
done
vg3obj run --headless --frames 0 --screenshot bad.bmp game/empty.level >out
! cmp -s bad.bmp empty-bmp || fail "a screenshot of another size was not replaced"
printf '\0\0\0\0' | dd of=empty-bmp bs=1 seek=6 conv=notrunc 2>err
$game --screenshot empty-bmp >out || fail "a screenshot without a mark was not replaced"

# A .png is a PNG or is refused. As a game's picture it has the pixels of the BMP.
cp "$top_srcdir/game/levels/tiles.png" art.png
refused 1 'art.png: this file is not a screenshot' $game --screenshot art.png
still="game/program --headless --frames 0 --level game/first.level"
if $still --screenshot shot.PNG >out 2>err; then
    [ "$(head -c 4 shot.PNG | tail -c 3)" = PNG ] || fail "shot.PNG is no PNG"
    $still --screenshot shot.PNG >out || fail "a PNG screenshot was not replaced"
    $still --screenshot game/shot.bmp >out
    mv game/shot.bmp game/backdrop.bmp
    $still --screenshot from-bmp.bmp >out
    rm game/backdrop.bmp
    mv shot.PNG game/backdrop.png
    $still --screenshot from-png.bmp >out
    cmp from-bmp.bmp from-png.bmp || fail "the PNG has other pixels"
else
    grep -q 'without SDL2_image' err && [ ! -e shot.PNG ] || fail "$(cat err)"
fi
