# Follows doc/tutorial.md, with the code that it shows.
. "$top_srcdir/tests/session/common.sh"

export CFLAGS="$CFLAGS -Werror"
outcome() {
    make -s run ARGS='--headless --frames 60' | grep '^frames=60 '
}

vg3obj new seeker
cd seeker
bouncing=$(outcome)

block tutorial.md run >run.txt
sed -i -e '/^static void run(/,/^}/{/^}/r run.txt' -e 'd}' seeker.c
chasing=$(outcome)
[ "$chasing" != "$bouncing" ] || fail "the new run function changes nothing"

block tutorial.md seeker.c >seeker.c
block tutorial.md seeker.level >seeker.level
block tutorial.md test >test.txt
sed -i -e '/^int main/{e cat test.txt' -e '}' \
    -e 's/.*tcase_add_test(tests, it_moves);/&\n    tcase_add_test(tests, it_catches_the_player);/' \
    test_seeker.c
make check >check.out || fail "$(cat check.out)"
grep -q '100%: Checks: 3,' check.out || fail "$(cat check.out)"
make -s run ARGS='--headless --frames 600 --screenshot seeker.bmp'
[ -s seeker.bmp ] || fail "nothing was drawn"
