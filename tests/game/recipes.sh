# The recipes of the manual, put together as they are printed, do what it says.
. "$top_srcdir/tests/common.sh"

awk '/^```/ { inside = /^```c$/; next } inside' "$top_srcdir/doc/recipes.md" >manual.c
$CC $CFLAGS $LDFLAGS manual.c "$top_srcdir/tests/game/recipes.c" \
    $(pkg-config --cflags --libs vg3obj-host) -o recipes

cp "$TEST_DATADIR"/doc/vg3obj/examples/platformer-data/hero.json .
echo 'menu = title' >title.level
cat >meadow.level <<'END'
[objects]
hero 0 86
wall -100 100 140 8
ladder 40 100 16 50
wall 56 100 100 8
wall -100 150 400 8
foe 62 140 8 8
gate: door 90 134 16 16 to=cave at=gate locked=true
END
cat >cave.level <<'END'
[objects]
wall -100 50 400 8
gate: door 0 34 16 16 to=meadow at=gate
flag 40 34 16 16
spikes 100 42 16 8
END
./recipes
