# Tiled saves the project's maps as JSON, and they must give the same objects, world and pixels.
. "$top_srcdir/tests/common.sh"
command -v tiled >/dev/null || skip "install the package tiled"
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR="$scratch"

cp -R "$top_srcdir/tests/level/maps" "$top_srcdir/game/levels" .
cp "$top_srcdir/tests/level/hills/hills.tmx" "$top_srcdir/tests/level/hills/hills.png" .
$CC $CFLAGS $LDFLAGS -shared -fPIC "$top_srcdir/tests/level/hills/types.c" \
    $(pkg-config --cflags vg3obj-host) -o hills.so
chmod -R u+w .
rm maps/sample.tmx # it has attributes that Tiled 1.8 would drop
for tileset in maps/art/*.tsx levels/*.tsx; do
    tiled --export-tileset json "$tileset" "${tileset%.tsx}.tsj"
done

# Prints what a map spawns and how it plays, and draws it to MAP.bmp.
play() {
    case $1 in
    hills*) program="vg3obj run --plugin ./hills.so" ;;
    levels/*) program="sunnyboy --level" ;;
    *) program="vg3obj run" ;;
    esac
    vg3obj check --list "$1"
    $program "$1" --headless --frames 30 --screenshot "$1.bmp"
}

for map in maps/*.tmx levels/*.tmx hills.tmx; do
    name=${map%.tmx}
    tiled --export-map json "$map" "$name.json"
    sed 's/\.tsx"/.tsj"/; s/\.tx"/.tj"/' "$name.json" >"$name.tmj"
    sed 's/\.tsx"/.tsj"/; s/\.tx"/.tj"/' "$map" >"$name.mixed"
    play "$map" >expected
    for other in "$name.json" "$name.tmj" "$name.mixed"; do
        play "$other" | cmp - expected || fail "$other gives another world"
        cmp "$other.bmp" "$map.bmp" || fail "$other looks different"
    done
done
