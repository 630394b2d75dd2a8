# The rollback example builds against the installed core alone, and its peers agree.
. "$top_srcdir/tests/common.sh"

$CC $CFLAGS $LDFLAGS "$top_srcdir/examples/rollback.c" $(pkg-config --cflags --libs vg3obj) -o rollback
./rollback >out || fail "the peers disagree: $(cat out)"
[ "$(grep -c 'rollbacks=[1-9][0-9]' out)" = 2 ] || fail "too few rollbacks: $(cat out)"
