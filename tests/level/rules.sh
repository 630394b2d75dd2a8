# A map that was made for another engine, in the installed programs.
. "$top_srcdir/tests/session/common.sh"

cp -R "$top_srcdir/tests/level/maps/art" "$top_srcdir/tests/level/maps/foreign.tmx" .
chmod -R u+w .
run() {
    vg3obj run --headless "$@" >out 2>err || fail "$*: $(cat err)"
}

run --frames 1 --screenshot scenery.bmp foreign.tmx
[ "$(cat err)" = "vg3obj: warning: foreign.tmx: no type has these classes, so they are scenery: \
'grass', 'rock', 'hitbox', 'player'" ] || fail "wrong warning: $(cat err)"
! vg3obj check foreign.tmx 2>err || fail "check passes unknown classes"
[ "$(cut -d "'" -f 2 err | xargs)" = 'grass rock hitbox player' ] || fail "check says: $(cat err)"

# Neither a class without a type nor a rule changes the picture.
sed -E 's/ type="(grass|rock)"//' foreign.tmx >plain.tmx
run --frames 1 --screenshot plain.bmp plain.tmx
cmp scenery.bmp plain.bmp || fail "tiles of unknown classes are not drawn"
run --frames 1 --screenshot walls.bmp foreign.tmx --rule wall=layer:Level --rule wall=layer:Things \
    --rule wall=property:solid --rule wall=tile:0
cmp scenery.bmp walls.bmp || fail "rules change the picture"
refused 1 "layers are: 'Floor'" vg3obj run --headless foreign.tmx --rule wall=layer:Walls
vg3obj check foreign.tmx --rule 'wall=layer:Floor; wall=shapes' --rule top_hero=class:player
vg3obj check --list foreign.tmx --rule wall=property:solid | grep -qx 'wall 80 48 16 16' ||
    fail "--list ignores rules"

# Another engine's settings neither stop the map nor cost it its colour.
empty_map() {
    echo "<map width='1' height='1' tilewidth='8' tileheight='8' $1><properties>$2</properties></map>"
}
empty_map '' '<property name="background" type="color" value="#ff336699"/>' >blue.tmx
run --frames 1 --screenshot blue.bmp blue.tmx
for background in 'value="sky.png"' 'type="color" value=""'; do
    empty_map 'backgroundcolor="#369"' \
        "<property name='background' $background/><property name='music' value='town.xm'/>" >odd.tmx
    run --frames 1 --screenshot odd.bmp odd.tmx
    grep -q 'warning: town.xm: no such file' err || fail "no word of the music: $(cat err)"
    cmp blue.bmp odd.bmp || fail "a background with $background changes the colour"
done

# A save and a recording bring the rules that they were made with.
run --frames 30 --record a.play --save a.save --screenshot a.bmp foreign.tmx \
    --rule wall=layer:Level --rule side_hero=anywhere
mv out first
run --replay a.play
cmp out first || fail "the replay ends with $(cat out)"
run --load a.save --frames 0 --screenshot b.bmp
cmp a.bmp b.bmp || fail "the save looks different"

# The config's rules hold in every map, and leave text levels alone. The installed heroes walk.
cat >game.c <<'END'
#include <stdio.h>
#include <vg3obj-host.h>
#include <vg3obj-host/level.h>

vg3_pluginfunc vg3_plugin_wall, vg3_plugin_map_heroes;

static void print_player(const struct vg3_spawn *spawn, void *context)
{
    if (spawn->oid[0] == 'p') {
        fprintf(context, "hp=%d\n", VG3_property_int(spawn, "hp", 0));
    }
}

int main(int argc, char **argv)
{
    vg3_pluginfunc *const plugins[] = {vg3_plugin_wall, vg3_plugin_map_heroes, NULL};
    struct vg3_game *game = VG3_game_new(&(struct vg3_config){
        .plugins = plugins, .data = ".", .level = "title", .map_rules = argv[1]});
    VG3_game_goto(game, "foreign");
    VG3_game_run(game, 1);
    VG3_level_each(VG3_level_of(game), print_player, stdout);
    for (int at = 3; at < argc; at++) {
        VG3_script_hold(game, 0, argv[at], 1);
        VG3_game_run(game, 60);
        VG3_script_hold(game, 0, argv[at], 0);
        const struct vg3_filter heroes = {.oid = argv[2]};
        unsigned int id = 0;
        VG3_query_all(game->ofstruct, &heroes, &id, 1);
        const struct vg3_rect rect = VG3_rect_of(VG3_ofunc_objlist_find_id(game->ofstruct, id));
        printf("%d,%d\n", rect.x, rect.y);
    }
    VG3_game_free(game);
    return 0;
}
END
echo '[objects]' >title.level
$CC $CFLAGS $LDFLAGS -o game game.c "$top_srcdir/objects/obj-wall.c" \
    "$top_srcdir/objects/map-heroes.c" $(pkg-config --cflags --libs vg3obj-host)
walk=$(./game 'wall=layer:Level; top_hero=at:Start' top_hero down left up right | xargs)
[ "$walk" = 'hp=3 18,36 0,36 0,0 84,0' ] || fail "from above, the hero goes $walk"
walk=$(./game 'wall=layer:Level; side_hero=at:Start' side_hero left jump | xargs)
[ "$walk" = 'hp=3 0,36 0,36' ] || fail "from the side, the hero goes $walk"

# A plug-in that gains a type for a class restarts the map.
build_type() {
    printf '#include <vgagames3.h>\n%s\nVGAG3_PLUGIN(late, VGAG3_TYPES(types))\n' \
        "static const struct vg3_ofunc_objfunc types[] = {{.oid = \"$1\"}};" >late.c
    $CC $CFLAGS $LDFLAGS -shared -fPIC $(pkg-config --cflags vg3obj) late.c -o late.new
    mv late.new late.so
}
build_type other
vg3obj run --plugin late.so --save late.save foreign.tmx --rule wall=shapes >out 2>err &
game_pid=$!
await "'player'" err
build_type player
await 'reloaded foreign.tmx' err
quit_game
vg3obj show late.save >out
grep -q 'player' out && grep -q 'wall' out || fail "the reload has left: $(cat out)"
