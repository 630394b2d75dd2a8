# The manual's game with menus, built for its developer and for players.
. "$top_srcdir/tests/session/common.sh"

block menus.md menus.c >menus.c
$CC $CFLAGS $LDFLAGS menus.c -o developer $(pkg-config --cflags --libs vg3obj-host)
$CC $CFLAGS $LDFLAGS -DVGAG3_SHIPPED menus.c -o player $(pkg-config --cflags --libs vg3obj-host)
./developer --help | grep -q -- --plugin || fail "the developer's build lacks --plugin"
! ./player --help | grep -- --plugin || fail "the players' build has --plugin"
./player --headless --frames 5 --record a.play --screenshot player.bmp >player.out
./developer --headless --replay a.play --screenshot developer.bmp >developer.out
cmp player.out developer.out && cmp player.bmp developer.bmp || fail "the two builds differ"
