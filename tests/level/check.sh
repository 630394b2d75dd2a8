# `vg3obj check` on text levels, as a user runs it.
. "$top_srcdir/tests/session/common.sh"

printf '[legend]\n# = Wall\n[map]\n.#\n[objects]\ngizmo -1.5 2 speed=2\n' >a.level
vg3obj check --list a.level >list
printf 'Wall 16 0 16 16\ngizmo -1 2 0 0\n' | cmp - list || fail "wrong list: $(cat list)"
refused 1 "a.level:6: unknown type 'gizmo'" vg3obj check a.level

cat >gizmo.c <<'END'
#include <vgagames3.h>
static const struct vg3_property properties[] = {{"speed", VGAG3_PROPERTY_DECIMAL}, {0}};
static const struct vg3_ofunc_objfunc types[] = {{"gizmo", .state_size = 1, .properties = properties}};
VGAG3_PLUGIN(gizmo, VGAG3_TYPES(types))
END
$CC $CFLAGS $LDFLAGS -shared -fPIC -o gizmo.so gizmo.c $(pkg-config --cflags --libs vg3obj)
vg3obj check --plugin gizmo.so a.level >out 2>&1
[ ! -s out ] || fail "a sound level gives: $(cat out)"

sed 's/gizmo/gismo/' a.level >b.level
refused 1 "b.level:6: .*'gismo'.*nearest.*'gizmo'" vg3obj check b.level --plugin gizmo.so
sed 's/speed/sped/' a.level >b.level
refused 1 "b.level:6: .*'sped'.*nearest.*'speed'" vg3obj check --list --plugin gizmo.so b.level
[ ! -s out ] || fail "a level with a mistake was listed"
refused 1 'gone.so' vg3obj check --plugin gone.so a.level
refused 1 'gone.level: .*No such file' vg3obj check gone.level
refused 1 'cannot write the output' sh -c 'vg3obj check --list a.level >/dev/full'
refused 2 'name one level' vg3obj check
refused 2 'name one level' vg3obj check a.level b.level
refused 2 'unknown option --lost' vg3obj check --lost a.level
refused 2 'must follow --plugin' vg3obj check a.level --plugin

awk '/^```/ { inside = $0 == "```level"; next } inside' "$top_srcdir/doc/levels.md" >manual.level
vg3obj check --list manual.level >list
[ "$(tail -n 1 list)" = 'lift 64 40 32 4' ] || fail "the manual's level gives: $(cat list)"
