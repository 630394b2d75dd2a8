# For `make check-tiled`, which needs Debian's package tiled.
. "$top_srcdir/tests/common.sh"
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR="$scratch"
maps=$top_srcdir/tests/level/maps

# scenery.c compares our drawing with these pictures.
for picture in "$maps"/*.png; do
    tmxrasterizer --no-smoothing "${picture%.png}.tmx" fresh.png
    cmp fresh.png "$picture" || fail "tmxrasterizer draws another $picture"
done

# Tiled opens each map, and what it makes of templates and inherited classes agrees with us.
for map in "$maps"/*.tmx "$maps"/../hills/*.tmx "$top_srcdir"/examples/*/*.tmx \
    "$top_srcdir"/game/levels/*.tmx; do
    [ "$map" != "$maps/sample.tmx" ] || continue # it has attributes that Tiled 1.8 would drop
    tiled --export-map --embed-tilesets --detach-templates --resolve-types-and-properties \
        tmx "$map" flat.tmx
    vg3obj check --list "$map" >ours
    vg3obj check --list flat.tmx | cmp - ours || fail "Tiled reads $map differently"
done
echo "PASS: Tiled agrees"
