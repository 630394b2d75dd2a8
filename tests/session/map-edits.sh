# After any edit of a Tiled map, each instance of a save has its own picture.
. "$top_srcdir/tests/session/common.sh"

kept=$top_srcdir/tests/session
cp -R "$top_srcdir/tests/level/maps/art" .
chmod -R u+w art
cp "$kept/patched.tmx" a.tmx
cp "$kept/format-1-map.save" old.save
build_patched
game="vg3obj run --headless --plugin patched.so"
$game --frames 9 --save new.save --screenshot before.bmp a.tmx >out 2>err
sed 's/^0,5,0,6,7,0/0,5,0,7,6,0/' a.tmx >swapped.tmx
$game --frames 9 --screenshot swapped.bmp swapped.tmx >out 2>err
! cmp -s before.bmp swapped.bmp || fail "the screenshots do not show the tiles"

# edited SAVES SED-SCRIPT
edited() {
    sed "$2" "$kept/patched.tmx" >a.tmx
    [ -z "$2" ] || ! cmp -s a.tmx "$kept/patched.tmx" || fail "$2 edits nothing"
    for save in $1; do
        $game --load "$save.save" --frames 0 --screenshot after.bmp >out 2>err || fail "$(cat err)"
        cmp -s before.bmp after.bmp || fail "$save.save after $2"
    done
}
layer='<layer id="9" width="1" height="1"><data encoding="csv">5</data></layer>'
edited 'old new' ''
edited 'old new' 's/^0,5,0,6,7,0/7,5,5,6,7,6/'
edited 'old new' 's/^0,5,0,6,7,0/0,0,0,6,0,0/'
edited 'old new' 's/^0,5,0,6,7,0/5,0,0,6,7,0/'
edited 'old new' "s|^ <layer|$layer&|"
edited 'old new' 's/x="0" y="48"/x="20" y="16"/'
edited 'old new' 's|<object id="1"|<object id="8" type="crate" gid="1" x="70" y="40"/>&|'
edited 'old new' 's|<tileset firstgid="1"|<tileset firstgid="1" source="art/things.tsx"/><tileset firstgid="101"|
    /^[0-9,]*$/{s/\b[567]\b/10&/g;s/2147483654/2147483754/}; s/ gid="/&10/'
# Version 1 knows too little for these.
edited new 's/^0,5,0,6,7,0/0,7,0,5,6,0/'
edited new '/^[0-9,]*$/s/[0-9][0-9]*/0/g; /type="crate"/d; /type="ghost"/d'
edited new '/<layer/,/<\/layer>/d'
edited new 's/ gid="2"/ gid="1"/'

in_grid='s|^ <tileset|<properties><property name="grid_types" value="wall"/></properties>&|'
edited 'old new' "$in_grid"
$game --frames 9 --save grid.save --record grid.play a.tmx >out 2>err
edited grid "$in_grid; s/^0,5,0,6,7,0/7,0,5,0,0,6/"
edited grid ''
$game --frames 9 --record plain.play a.tmx >out 2>err

# A renamed picture leaves only the cells to go by, and fails no replay.
mv art/tiles.png art/renamed.png
sed -i 's/tiles.png/renamed.png/' art/tiles.tsx
$game --replay plain.play >out 2>err || fail "$(cat err)"
edited grid "$in_grid"
$game --replay grid.play >out 2>err || fail "$(cat err)"
edited 'old new' 's/^0,5,0,6,7,0/7,5,5,6,7,6/'

reload_wider $game --load old.save
grep -q 'lever of 8 bytes at 90: value 4' err || fail "a respawn from version 1: $(cat err)"
