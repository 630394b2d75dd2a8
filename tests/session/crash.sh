# A plug-in runs from a file that outlasts the game and a rebuild, so debuggers and profilers have names.
. "$top_srcdir/tests/common.sh"

cat >maps.c <<'CODE'
#include <stdio.h>
#include <vgagames3.h>

static void print_maps(void *game)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    for (int c; (c = getc(maps)) != EOF;) {
        putchar(c);
    }
    fclose(maps);
}

static const struct vg3_ofunc_objfunc types[] = {{.oid = "a", .f_manage = print_maps}};
VGAG3_PLUGIN(maps, VGAG3_TYPES(types))
CODE
$CC $CFLAGS $LDFLAGS -g -shared -fPIC $(pkg-config --cflags vg3obj) maps.c -o maps.so
echo 'title = Nothing' >empty.level
export XDG_CACHE_HOME="$scratch/cache"
cache=$XDG_CACHE_HOME/vg3obj-plugins

mapped() {
    vg3obj run --plugin maps.so --headless --frames 1 empty.level >out || fail "the game failed"
    grep -o '/.*maps\.so.*\|/memfd:vg3obj-plugin' out | sort -u
}

copy=$(mapped)
cmp maps.so "$copy" || fail "'$copy' is not the plug-in"
echo damage >>"$copy"
[ "$(mapped)" = "$copy" ] && cmp maps.so "$copy" || fail "a damaged copy was kept"

for number in $(seq 200); do touch -d 2001-01-01 "$cache/old$number"; done
echo >>maps.so
[ "$(mapped)" != "$copy" ] && [ -f "$copy" ] || fail "a rebuild took the place of the old copy"
[ "$(ls "$cache" | wc -l)" = 128 ] || fail "the cache has $(ls "$cache" | wc -l) files"

chmod o+w "$cache"
[ "$(mapped)" = /memfd:vg3obj-plugin ] || fail "a cache that others can write to was used"
